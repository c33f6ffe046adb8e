import BipackCore

private let timeForms = #"a time from 0 to 24 hours, as seconds (1.5), "1:02.5" or frames ("48f")"#

private let timePattern = "([0-9]+:){0,2}\(JSON.decimalPattern)|\(JSON.decimalPattern)f"
private let seconds = JSON.number(in: 0...Limits.time.double)

extension ValueFormat<Time> {
    package static let time = times(allowsShare: false)
    /// A time within a layer, which may also be a percentage of its duration.
    static let layerTime = times(allowsShare: true)

    fileprivate static func pattern(allowsShare: Bool) -> String {
        timePattern + (allowsShare ? "|\(JSON.decimalPattern)%" : "")
    }

    private static func times(allowsShare: Bool) -> ValueFormat {
        let allowed = timeForms + (allowsShare ? #", or a percentage of the layer ("50%")"# : "")
        return ValueFormat(allowed, schema: .anyOf(seconds, .text(matching: pattern(allowsShare: allowsShare)))) {
            json in
            json.numberOrText.flatMap { Time($0[...], allowsShare: allowsShare) }
        }
    }
}

extension ValueFormat<Moment> {
    static let moment = moments(ValueFormat<Time>.time, allowsShare: false)
    static let layerMoment = moments(ValueFormat<Time>.layerTime, allowsShare: true)

    private static func moments(_ times: ValueFormat<Time>, allowsShare: Bool) -> ValueFormat {
        let pattern = "end|(end *- *)?(\(ValueFormat<Time>.pattern(allowsShare: allowsShare)))"
        return ValueFormat(
            times.allowed + #", or "end" or "end-3""#, schema: .anyOf(seconds, .text(matching: pattern)), names: ["end"]
        ) { json in
            guard let text = json.numberOrText else { return nil }
            guard text.hasPrefix("end") else { return Time(text[...], allowsShare: allowsShare).map(Moment.afterStart) }
            let rest = text.dropFirst(3).trimmed
            if rest.isEmpty { return .beforeEnd(.zero) }
            return rest.first == "-"
                ? Time(rest.dropFirst().trimmed, allowsShare: allowsShare).map(Moment.beforeEnd) : nil
        }
    }
}

extension ValueFormat<Rational> {
    static let speed = ValueFormat("a number from 0.001 to 1000", schema: .number(in: 0.001...1000)) { json in
        json.number(in: 0.001...1000).flatMap { _ in json.numberOrText.flatMap { Rational(decimal: $0) } }
    }
}

extension ValueFormat<FrameRate> {
    package static let rate = ValueFormat(
        #"frames a second from 0.001 to \#(Limits.frameRate), as a number or a fraction ("30000/1001")"#,
        schema: .anyOf(
            .number(in: 0.001...Limits.frameRate.double),
            .text(matching: "\(JSON.decimalPattern)(/\(JSON.decimalPattern))?"))
    ) {
        let parts = $0.numberOrText?.split(separator: "/", omittingEmptySubsequences: false) ?? []
        let numbers = parts.compactMap { Rational(decimal: $0) }.filter { $0 > 0 }
        guard (1...2).contains(parts.count), numbers.count == parts.count else { return nil }
        let rate = numbers[0] / (numbers.count == 2 ? numbers[1] : 1)
        guard (Rational(1, 1000)...Limits.frameRate).contains(rate) else { return nil }
        // 29.97 and its kin are short for the NTSC fractions, which no decimal spells.
        let ntsc = FrameRate.ntsc.first { parts.count == 1 && ($0.perSecond - rate).magnitude < Rational(1, 200) }
        return ntsc ?? FrameRate(rate)
    }
}

extension Time {
    fileprivate init?(_ text: Substring, allowsShare: Bool) {
        if allowsShare, let share = JSON.string(String(text)).percentage {
            guard (0...10_000).contains(share) else { return nil }
            self = .share(share)
            return
        }
        if text.hasSuffix("f") {
            guard let frames = Rational(decimal: text.dropLast()), frames >= 0 else { return nil }
            self = .frames(frames)
            return
        }
        let parts = text.split(separator: ":", omittingEmptySubsequences: false)
        let numbers = parts.compactMap { $0.hasPrefix("-") && parts.count > 1 ? nil : Rational(decimal: $0) }
        guard parts.count <= 3, numbers.count == parts.count, numbers.dropFirst().allSatisfy({ $0 < 60 }),
            numbers.dropLast().allSatisfy({ $0.denominator == 1 })
        else { return nil }
        let seconds = numbers.reduce(0) { 60 * $0 + $1 }
        guard (0...Limits.time).contains(seconds) else { return nil }
        self = .seconds(seconds)
    }
}
