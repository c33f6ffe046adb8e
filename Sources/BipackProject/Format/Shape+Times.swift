import BipackCore

private let timeForms = #"a time from 0 to 24 hours, as seconds (1.5), "1:02.5" or frames ("48f")"#

extension Shape<Time> {
    package static let time = Shape(timeForms) { $0.numberOrText.flatMap { Time($0[...]) } }
}

extension Shape<Moment> {
    static let moment = Shape(timeForms + #", or "end" or "end-3""#, names: ["end"]) { json in
        guard let text = json.numberOrText else { return nil }
        guard text.hasPrefix("end") else { return Time(text[...]).map(Moment.afterStart) }
        let rest = text.dropFirst(3).drop { $0 == " " }
        if rest.isEmpty { return .beforeEnd(.zero) }
        return rest.first == "-" ? Time(rest.dropFirst().drop { $0 == " " }).map(Moment.beforeEnd) : nil
    }
}

extension Shape<FrameRate> {
    static let rate = Shape(
        #"frames a second from 0.001 to \#(Limits.frameRate), as a number or a fraction ("30000/1001")"#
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
    fileprivate init?(_ text: Substring) {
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
