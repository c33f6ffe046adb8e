import BipackCore

/// An animation as a project writes it, with each keyframe's time in the project's seconds. What is not changed stays
/// as it was written, but `from` and `to` become two keyframes.
struct WrittenAnimation {
    private var keyframes: [(time: Rational, json: JSON)]
    private let written: JSON
    private let origin: Rational
    private let rate: FrameRate
    /// The value that stays when the last keyframe is removed.
    private var lastValue: JSON = .null

    /// - Parameter span: What its layer's own time counts in.
    init(_ written: JSON, in span: Range<Rational>, rate: FrameRate) throws {
        let schedule = Schedule(rate: rate, outputRate: rate)
        let moment = { (json: JSON?) in try ValueFormat.layerMoment.value(of: json ?? JSON(0), named: "time") }
        self.written = written
        self.rate = rate
        origin = span.lowerBound
        if let listed = written["keyframes"]?.elements {
            keyframes = try listed.map { (schedule.instant(try moment($0["time"]), in: span), $0) }
            return
        }
        let duration = try written["duration"].map { try ValueFormat.layerTime.value(of: $0, named: "duration") }
        let change = schedule.span(from: try moment(written["start"]), lasting: duration, in: span)
        let first: JSON = ["time": written["start"] ?? JSON(0), "value": written["from"] ?? .null]
        let end = duration == nil ? "end" : (change.upperBound - origin).timeJSON
        keyframes = [
            (change.lowerBound, first.setting("easing", written["easing"])),
            (change.upperBound, ["time": end, "value": written["to"] ?? .null]),
        ]
    }

    var json: JSON {
        guard !keyframes.isEmpty else { return lastValue }
        let base =
            written["keyframes"] == nil ? (["keyframes": []] as JSON).setting("repeat", written["repeat"]) : written
        return base.setting("keyframes", .array(keyframes.map(\.json)))
    }

    var values: [JSON] { keyframes.compactMap { $0.json["value"] } }

    /// Of the last keyframe that first shows in a frame.
    func index(ofFrame frame: Int) -> Int? { keyframes.lastIndex { rate.firstFrame(from: $0.time) == frame } }

    /// Nil unless a keyframe stands there.
    func value(at time: Rational) -> JSON? { index(at: time).flatMap { keyframes[$0].json["value"] } }

    mutating func set(_ value: JSON, at time: Rational) {
        guard let index = index(at: time) else { return insert(["time": .null, "value": value], at: time) }
        keyframes[index].json["value"] = value
    }

    mutating func move(_ index: Int, to time: Rational) throws {
        guard let other = self.index(at: time) else { return insert(keyframes.remove(at: index).json, at: time) }
        guard other == index else {
            throw Problem.invalid(nil, "there is a keyframe at \(time.double.short) s already")
        }
    }

    mutating func ease(_ index: Int, by easing: JSON?) { keyframes[index].json["easing"] = easing }

    mutating func remove(_ index: Int) { lastValue = keyframes.remove(at: index).json["value"] ?? .null }

    private func index(at time: Rational) -> Int? { index(ofFrame: rate.firstFrame(from: time)) }

    private mutating func insert(_ keyframe: JSON, at time: Rational) {
        let place = keyframes.firstIndex { $0.time > time } ?? keyframes.count
        keyframes.insert((time, keyframe.setting("time", (time - origin).timeJSON)), at: place)
    }
}

extension JSON {
    /// What these keys of a layer hold does not run on that layer's own time, or is not Bipack's to read.
    static let keysOfOtherClocks: Set = ["layers", "defaults", "parameters", "transition", "each"]

    package var isAnimation: Bool { self["keyframes"] != nil || (self["from"] != nil && self["to"] != nil) }

    /// Of itself, or of all the animations inside it.
    func animationPaths(from path: JSONPath) -> [JSONPath] {
        guard !isAnimation else { return [path] }
        let inMembers = members?.filter { !Self.keysOfOtherClocks.contains($0.key) }.flatMap {
            $0.value.animationPaths(from: path.appending($0.key))
        }
        return inMembers ?? elements?.enumerated().flatMap { $1.animationPaths(from: path.appending(.place($0))) } ?? []
    }
}
