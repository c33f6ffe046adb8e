import BipackCore

private let timeForms = #"a time from 0 to 24 hours, as seconds (1.5), "500ms", "1:02.5" or frames ("48f")"#

private let timePattern = "([0-9]+:){0,2}\(JSON.decimalPattern)|\(JSON.decimalPattern) ?(f|s|ms)|[0-9]+/[0-9]+"
private let seconds = JSON.number(in: 0...Limits.time.double)

extension ValueFormat<Time> {
    package static let time = times(allowsShare: false)
    /// A time within a layer, which may also be a percentage of its duration.
    static let layerTime = times(allowsShare: true)

    package static let signedTime = ValueFormat(
        timeForms + ", or the same below 0",
        schema: .anyOf(.number(in: -Limits.time.double...Limits.time.double), .text(matching: "-?(\(timePattern))"))
    ) { json in
        guard let text = json.numberOrText, let time = Time(text.trimmingPrefix("-"), allowsShare: false) else {
            return nil
        }
        return text.hasPrefix("-") ? time.negated : time
    }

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
    fileprivate static let moment = moments(ValueFormat<Time>.time, allowsShare: false)
    package static let layerMoment = moments(ValueFormat<Time>.layerTime, allowsShare: true)

    private static func moments(_ times: ValueFormat<Time>, allowsShare: Bool) -> ValueFormat {
        let pattern = "end|(end *- *)?(\(ValueFormat<Time>.pattern(allowsShare: allowsShare)))"
        return ValueFormat(
            times.allowed + #", or "end" or "end-3""#, schema: .anyOf(seconds, .text(matching: pattern)), names: ["end"]
        ) { json in
            json.numberOrText.flatMap { Moment($0, allowsShare: allowsShare) }
        }
    }
}

extension ValueFormat<Instant> {
    static let instant = ValueFormat(
        ValueFormat<Moment>.moment.allowed + #", or by a layer's id, as in "intro.end" or "intro.start+2""#,
        schema: .anyOf(
            ValueFormat<Moment>.moment.schema, .text(matching: #".+\.(start|end)( *[-+] *(\#(timePattern)))?"#)),
        names: ["end"]
    ) { json in
        guard let text = json.numberOrText else { return nil }
        return Moment(text, allowsShare: false).map(Instant.inParent) ?? LayerReference(text).map(Instant.ofLayer)
    }
}

extension ValueFormat<Layer.Speed> {
    private static let steady = ValueFormat(
        "a number from 0.001 to 1000, or 0 for a freeze; reverse plays backwards",
        schema: .anyOf(.number(in: 0.001...1000), ["const": JSON(0)])
    ) { json in
        guard json.double == 0 || json.number(in: 0.001...1000) != nil else { return nil }
        return json.numberOrText.flatMap { Rational(decimal: $0) }.map(Layer.Speed.constant)
    }

    static let speed = steady.or(object: ValueFormat<Double>.number(0...1000).animation.map(Layer.Speed.ramp))
}

extension ValueFormat<FrameRate> {
    static let numbered = ValueFormat(
        "a run of numbered pictures",
        keys: [
            Key("fps", .rate) { $0 = $1 }
                .about("How many of the pictures show in a second.").required
        ], start: FrameRate(1))

    package static let rate: ValueFormat = ValueFormat(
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

extension Moment {
    fileprivate init?(_ text: String, allowsShare: Bool) {
        let isFromEnd = text.hasPrefix("end")
        let rest = isFromEnd ? text.dropFirst(3).trimmed : text[...]
        if isFromEnd, rest.isEmpty {
            self = .beforeEnd(.zero)
        } else if !isFromEnd, let time = Time(rest, allowsShare: allowsShare) {
            self = .afterStart(time)
        } else if isFromEnd, rest.first == "-", let time = Time(rest.dropFirst().trimmed, allowsShare: allowsShare) {
            self = .beforeEnd(time)
        } else {
            return nil
        }
    }
}

extension LayerReference {
    /// An id may hold dots and signs itself, so the edge is the last that the text has.
    package init?(_ text: String) {
        let edges = Edge.allCases.compactMap { edge in text.ranges(of: ".\(edge)").last.map { (edge: edge, place: $0) }
        }
        guard let (edge, place) = edges.max(by: { $0.place.lowerBound < $1.place.lowerBound }),
            place.lowerBound > text.startIndex
        else { return nil }
        self.init(id: String(text[..<place.lowerBound]), edge: edge)
        let rest = text[place.upperBound...].trimmed
        guard let sign = rest.first else { return }
        guard "+-".contains(sign), let time = Time(rest.dropFirst().trimmed, allowsShare: false) else { return nil }
        shift = time
        isShiftedBack = sign == "-"
    }
}

extension Time {
    fileprivate init?(_ text: Substring, allowsShare: Bool) {
        if allowsShare, let share = JSON.string(String(text)).percentage {
            guard (0...10_000).contains(share) else { return nil }
            self = .share(share)
            return
        }
        if let frames = text.number(inUnit: "f") {
            guard frames >= 0 else { return nil }
            self = .frames(frames)
            return
        }
        let stated =
            text.number(inUnit: "ms").map { $0 / 1000 } ?? text.number(inUnit: "s") ?? Self.seconds(ofClock: text)
            ?? Self.seconds(ofFraction: text)
        guard let seconds = stated, (0...Limits.time).contains(seconds) else { return nil }
        self = .seconds(seconds)
    }

    fileprivate var negated: Time {
        switch self {
        case .seconds(let seconds): .seconds(-seconds)
        case .frames(let frames): .frames(-frames)
        case .share(let share): .share(-share)
        }
    }

    /// `1001/30000`.
    private static func seconds(ofFraction text: Substring) -> Rational? {
        let parts = text.split(separator: "/", omittingEmptySubsequences: false).map { Int($0) }
        guard parts.count == 2, let top = parts[0], let bottom = parts[1], top >= 0, bottom > 0 else { return nil }
        return Rational(top, bottom)
    }

    /// `1:02.5`, or plain seconds.
    private static func seconds(ofClock text: Substring) -> Rational? {
        let parts = text.split(separator: ":", omittingEmptySubsequences: false)
        let numbers = parts.compactMap { $0.hasPrefix("-") && parts.count > 1 ? nil : Rational(decimal: $0) }
        guard parts.count <= 3, numbers.count == parts.count, numbers.dropFirst().allSatisfy({ $0 < 60 }),
            numbers.dropLast().allSatisfy({ $0.denominator == 1 })
        else { return nil }
        return numbers.reduce(0) { 60 * $0 + $1 }
    }
}
