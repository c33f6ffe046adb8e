import BipackCore

private let lengthForms = #"pixels up to a million, or a percentage ("25%")"#

extension ValueFormat<Length> {
    /// 0 or more.
    static let length = ValueFormat("a length of 0 or more: \(lengthForms)", schema: Length.schema(isSigned: false)) {
        Length(unsigned: $0)
    }

    static let signedLength = ValueFormat(lengthForms, schema: Length.schema()) { Length($0) }

    static let positiveLength = ValueFormat("a length above 0: \(lengthForms)", schema: Length.schema(isSigned: false))
    {
        Length(positive: $0)
    }
}

extension ValueFormat<Point> {
    /// A point of a picture, as shares of its size.
    static let unitPoint = ValueFormat("[x, y], each from 0 to 1", schema: .list(of: 2, .number(in: 0...1))) { json in
        json.pair { $0.number(in: 0...1) }.map { Point($0.x, $0.y) }
    }

    private static let factors = 0...10_000.0

    static let scale = ValueFormat(
        "a factor or [x, y], each from 0 to \(factors.upperBound.short)",
        schema: .anyOf(.number(in: factors), .list(of: 2, .number(in: factors)))
    ) { json in
        json.number(in: factors).map(Size.init(repeating:))
            ?? json.pair { $0.number(in: factors) }.map { Size($0.x, $0.y) }
    }
}

extension ValueFormat<LengthPair> {
    static let point = ValueFormat("[x, y] in \(lengthForms)", schema: .list(of: 2, Length.schema())) {
        LengthPair($0) { Length($0) }
    }

    static let size = ValueFormat(
        "[width, height], each above 0, in \(lengthForms)", schema: .list(of: 2, Length.schema(isSigned: false))
    ) {
        LengthPair($0, Length.init(positive:))
    }

    static func lengthOrPair(isSigned: Bool) -> ValueFormat {
        let one = Length.schema(isSigned: isSigned)
        return ValueFormat(
            "a length or [x, y]\(isSigned ? "" : ", 0 or more"), in \(lengthForms)",
            schema: .anyOf(one, .list(of: 2, one))
        ) { json in
            let length = { (json: JSON) in isSigned ? Length(json) : Length(unsigned: json) }
            return LengthPair(json, length) ?? length(json).map(LengthPair.init(undirected:))
        }
    }
}

extension ValueFormat<Box> {
    /// - Parameter least: The words for what `side` allows.
    fileprivate static func box(least: String, side: @escaping @Sendable (JSON) -> Length?) -> ValueFormat {
        ValueFormat(
            #"[width, height], each \#(least), in \#(lengthForms); one may be "auto""#,
            schema: .list(of: 2, .anyOf(Length.schema(isSigned: false), ["const": "auto"]))
        ) { json in
            let sides = json.pair { given -> Length?? in given == "auto" ? .some(nil) : side(given).map { $0 } }
            return sides.flatMap { $0.x == nil && $0.y == nil ? nil : Box(width: $0.x, height: $0.y) }
        }
    }
}

extension ValueFormat<Animated<Box>> {
    private static let changing: ValueFormat = ValueFormat<Box>.box(least: "0 or more") { Length(unsigned: $0) }
        .animation.checked {
            animated, node -> Value? in
            guard Set(animated.values.map { [$0.width == nil, $0.height == nil] }).count > 1 else { return animated }
            node.report(
                #"has "auto" in only some of its keyframes"#, advice: "give it for the same side in all, or in none")
            return nil
        }

    static let box = ValueFormat<Box>.box(least: "above 0") { Length(positive: $0) }.map(Animated.constant).or(
        object: changing)
}

extension ValueFormat<Position> {
    static let alignments: KeyValuePairs<String, Point> = [
        "center": [0.5, 0.5], "top": [0.5, 0], "bottom": [0.5, 1], "left": [0, 0.5], "right": [1, 0.5],
        "topLeft": [0, 0], "topRight": [1, 0], "bottomLeft": [0, 1], "bottomRight": [1, 1],
    ]
    private static let names = alignments.map(\.key)
    private static let moving = ValueFormat<LengthPair>.point.animated.map(Position.point)

    static let position = ValueFormat(
        "\(names.joined(separator: ", ")), or [x, y] in \(lengthForms)", schema: .oneOf(names), names: names
    ) { json in
        LengthPair(json, { Length($0) }).map { .point(.constant($0)) }
            ?? alignments.first { $0.key == json.string }.map { .aligned($0.value) }
    }.or(object: moving)
}

extension Length {
    /// A million percent: with the largest canvas, still far from where a `Double` loses fractions of a pixel.
    private static let largestShare = 10_000.0

    fileprivate static func schema(isSigned: Bool = true) -> JSON {
        .anyOf(
            .number(in: (isSigned ? -Limits.length : 0)...Limits.length),
            .text(matching: (isSigned ? "-?" : "") + JSON.decimalPattern + " ?(%|px)"))
    }

    fileprivate init?(_ json: JSON) {
        if let pixels = json.number(in: -Limits.length...Limits.length, orInUnit: "px") {
            self = .pixels(pixels)
        } else if let share = json.percentage, abs(share.double) <= Self.largestShare {
            self = .share(share.double)
        } else {
            return nil
        }
    }

    fileprivate init?(unsigned json: JSON) {
        guard let length = Length(json), length.pixels(of: 1) >= 0 else { return nil }
        self = length
    }

    fileprivate init?(positive json: JSON) {
        guard let length = Length(json), length.pixels(of: 1) > 0 else { return nil }
        // Less than a millionth shows no differently, and could not be divided by.
        self = length.pixels(of: 1) < 1e-6 ? .pixels(1e-6) : length
    }
}

extension LengthPair {
    fileprivate init?(_ json: JSON, _ length: (JSON) -> Length?) {
        guard let (x, y) = json.pair(length) else { return nil }
        self.init(x, y)
    }
}
