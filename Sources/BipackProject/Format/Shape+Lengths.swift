import BipackCore

private let lengthForms = #"pixels up to a million, or a percentage ("25%")"#

extension Shape<Point> {
    /// A point of a picture, as shares of its size.
    static let unitPoint = Shape("[x, y], each from 0 to 1") { json in
        json.pair { $0.number(in: 0...1) }.map { Point($0.x, $0.y) }
    }
}

extension Shape<LengthPair> {
    static let lengthOrPair = Shape("a length or [x, y], in \(lengthForms)") { json in
        LengthPair(json) ?? Length(json).map { LengthPair(x: $0, y: $0, isUndirected: true) }
    }
}

extension Shape<Box> {
    static let box = Shape(#"[width, height], each above 0, in \#(lengthForms); one may be "auto""#) { json in
        let sides = json.pair { side -> Length?? in
            side == "auto" ? .some(nil) : Length(side).flatMap { $0.pixels(of: 1) > 0 ? .some($0) : nil }
        }
        return sides.flatMap { $0.x == nil && $0.y == nil ? nil : Box(width: $0.x, height: $0.y) }
    }
}

extension Shape<Position> {
    private static let alignments: KeyValuePairs<String, Point> = [
        "center": [0.5, 0.5], "top": [0.5, 0], "bottom": [0.5, 1], "left": [0, 0.5], "right": [1, 0.5],
        "topLeft": [0, 0], "topRight": [1, 0], "bottomLeft": [0, 1], "bottomRight": [1, 1],
    ]
    private static let names = alignments.map(\.key)

    static let position = Shape("\(names.joined(separator: ", ")), or [x, y] in \(lengthForms)", names: names) { json in
        LengthPair(json).map(Position.point) ?? alignments.first { $0.key == json.string }.map { .aligned($0.value) }
    }
}

extension Length {
    /// A million percent: with the largest canvas, still far from where a `Double` loses fractions of a pixel.
    private static let largestShare = 10_000.0

    init?(_ json: JSON) {
        if let pixels = json.number(in: -Limits.length...Limits.length) {
            self = .pixels(pixels)
        } else if let share = json.percentage, abs(share.double) <= Self.largestShare {
            self = .share(share.double)
        } else {
            return nil
        }
    }
}

extension LengthPair {
    init?(_ json: JSON) {
        guard let (x, y) = json.pair(Length.init) else { return nil }
        self.init(x: x, y: y)
    }
}

extension JSON {
    /// `"25%"` as 1/4.
    var percentage: Rational? {
        string.flatMap { $0.hasSuffix("%") ? Rational(decimal: $0.dropLast()) : nil }.map { $0 / 100 }
    }
}
