import BipackCore
import BipackPlan

extension ValueFormat<Layer.Layout> {
    static let layout = ValueFormat(
        "a layout",
        keys: [
            Key("direction", .cases, \.direction)
                .about("Which way the layers follow each other."),
            Key("gap", .signedLength, \.gap)
                .about("The room between them."),
            Key("align", .cases, \.alignment)
                .about("Which side they keep to, across that direction."),
            Key("padding", .lengthOrPair(isSigned: false), \.padding)
                .about("The room around them all."),
        ], start: Layer.Layout())
}

extension ValueFormat<MixPlan.Duck> {
    private static let gain = ValueFormat<Double>.number(0...1)

    static let duck = gain.map { MixPlan.Duck(gain: $0) }.or(
        object: ValueFormat(
            "a duck",
            keys: [
                Key("gain", gain, \.gain)
                    .about("The factor that it is lowered by, from 0 to 1.").required,
                Key("under", ValueFormat<String>.text.list(of: "ids", count: 1...Limits.layers).map(Set.init), \.under)
                    .about("The ids of the layers that lower it. Without them, all that have no duck do."),
            ],
            start: MixPlan.Duck(gain: 1)))
}

extension ValueFormat<Part> {
    static let part = ValueFormat(
        "a part",
        keys: [
            Key("after", .signedTime, \.after)
                .about(
                    "How much of the whole has gone by when the part starts. It is below 0 if the part starts first."),
            Key("of", .time, \.whole)
                .about("The length of the whole, which otherwise ends with the part."),
        ], start: Part())
}

extension ValueFormat<Fade> {
    static let fade = ValueFormat<Time>.layerTime.map { Fade(duration: $0) }.or(
        object: ValueFormat(
            "a fade",
            keys: [
                Key("duration", .layerTime, \.duration)
                    .about("How long the whole fade takes.").required,
                Key("skip", .time, \.skip)
                    .about("How much of the fade lies outside the layer."),
            ],
            start: Fade()))
}

extension ValueFormat<Extent> {
    static let extent = ValueFormat<Time>.time.map(Extent.time).or(
        object: ValueFormat(
            "a duration",
            keys: [
                Key("of", .text) { $0 = .of($1) }
                    .about("The id of the layer that it ends with.").required
            ], start: .of("")))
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
