import BipackCore
import BipackPlan

extension ValueFormat<Layer.Layout> {
    static let layout = ValueFormat(
        "a layout",
        keys: [
            Key("direction", .cases, \.direction), Key("gap", .signedLength, \.gap), Key("align", .cases, \.alignment),
            Key("padding", .lengthOrPair(isSigned: false), \.padding),
        ], start: Layer.Layout())
}

extension ValueFormat<MixPlan.Duck> {
    private static let gain = ValueFormat<Double>.number(0...1)

    static let duck = gain.map { MixPlan.Duck(gain: $0) }.or(
        object: ValueFormat(
            "a duck",
            keys: [
                Key("gain", gain, \.gain).required,
                Key("under", ValueFormat<String>.text.list(of: "ids", count: 1...Limits.layers).map(Set.init), \.under),
            ],
            start: MixPlan.Duck(gain: 1)))
}

extension ValueFormat<Extent> {
    static let extent = ValueFormat<Time>.time.map(Extent.time).or(
        object: ValueFormat("a duration", keys: [Key("of", .text) { $0 = .of($1) }.required], start: .of("")))
}

extension ValueFormat<Layer.AudioTrack> {
    private static let number = ValueFormat<Int>.whole(0...1000)

    static let audioTrack = ValueFormat(
        #"a track's number from 0, or "all""#, schema: .anyOf(number.schema, ["const": "all"]), names: ["all"]
    ) { json in
        json == "all" ? .all : json.number(in: 0...1000).flatMap(Int.init(exactly:)).map(Layer.AudioTrack.number)
    }
}

extension ValueFormat<[Point]> {
    private static let point = ValueFormat<Point>(
        "[in, out], each from 0 to 1", schema: .list(of: 2, .number(in: 0...1))
    ) { json in
        json.pair { $0.number(in: 0...1) }.map { Point($0.x, $0.y) }
    }

    /// In any order.
    static let toneCurve: ValueFormat = point.list(of: "points [in, out] from 0 to 1", count: 0...256).checked {
        given, node in
        let points = given.sorted { $0.x < $1.x }
        guard let (twice, _) = zip(points, points.dropFirst()).first(where: { $1.x - $0.x < 1e-9 }) else {
            return points
        }
        node.report("has two points for the value \(twice.x.short)", advice: "give each point another first number")
        return nil
    }
}
