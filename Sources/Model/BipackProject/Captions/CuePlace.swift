import BipackCore

/// Where a subtitle file puts one of its cues.
struct CuePlace: Hashable, Sendable {
    /// The size of the picture that ASS's positions count in, when they stand in a SubRip file.
    private static let scriptSize = Size(384, 288)
    /// The distance between lines, as a share of the font's size.
    private static let lineHeight = 1.36
    private static let sides: [Substring: Double] = [
        "start": 0, "left": 0, "line-left": 0, "center": 0.5, "middle": 0.5, "end": 1, "right": 1, "line-right": 1,
    ]

    /// The point of the text's box that is placed, and the side of the canvas where no place is given.
    private var anchor = Point(0.5, 1)
    /// In shares of the canvas.
    private var x: Double?
    private var y: Double?
    private var width: Double?
    /// How many lines it is moved down.
    private var lines = 0
    private var side = 0.5

    init() {}

    /// From WebVTT's settings, such as `line:10% align:left`. Nil if there are none.
    init?(settings: Substring) {
        let pairs = settings.split(whereSeparator: \.isWhitespace).map { $0.split { $0 == ":" || $0 == "," } }
        let values = { (name: Substring) in pairs.last { $0.first == name }.map { Array($0.dropFirst()) } ?? [] }
        let share = { (name: Substring) in
            values(name).first?.number(inUnit: "%").map { ($0.double / 100).clamped(to: 0...1) }
        }
        let alignment = { (name: Substring) in values(name).last.flatMap { Self.sides[$0] } }
        side = alignment("align") ?? side
        anchor.x = alignment("position") ?? side
        x = share("position")
        y = share("line")
        width = share("size").flatMap { $0 > 0 ? $0 : nil }
        if let width, let edge = x {
            // The position is that of a box so wide, and the text keeps to its side of that.
            x = edge + (side - anchor.x) * width
            anchor.x = side
        }
        if y != nil {
            anchor.y = alignment("line") ?? 0
        } else if let line = values("line").first.flatMap({ Int16($0) }) {
            anchor.y = line < 0 ? 1 : 0
            lines = Int(line) + (line < 0 ? 1 : 0)
        }
        guard self != CuePlace() else { return nil }
    }

    /// ASS's `\an`: the digit's place on a numeric keypad.
    mutating func align(toKey key: Int) {
        anchor = Point(Double((key - 1) % 3), Double(2 - (key - 1) / 3)) / 2
        side = anchor.x
    }

    mutating func move(toScriptPoint point: Point) {
        x = (point.x / Self.scriptSize.x).clamped(to: 0...1)
        y = (point.y / Self.scriptSize.y).clamped(to: 0...1)
    }

    /// The layer as it shows the cues of this place.
    func applied(to subtitles: Layer.Subtitles, canvas: Size) -> Layer.Subtitles {
        var placed = subtitles
        let atSide = anchor * canvas + (1 - 2 * anchor) * subtitles.appearance.margin.pixels(of: canvas)
        let drop = Double(lines) * Self.lineHeight * subtitles.style.fontSize.pixels(of: canvas.min())
        let point = Point(x.map { $0 * canvas.x } ?? atSide.x, (y.map { $0 * canvas.y } ?? atSide.y) + drop)
        placed.appearance.position = .near(point.rounded(.toNearestOrEven))
        placed.appearance.anchor = anchor
        placed.style.alignment = side == 0 ? .left : side == 1 ? .right : .center
        placed.style.maxWidth = width.map(Length.share) ?? subtitles.style.maxWidth
        return placed
    }
}
