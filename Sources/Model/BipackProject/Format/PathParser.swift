import BipackCore

/// Reads SVG path data. librsvg has a parser too, but it neither gives the path out nor says where the data is wrong.
struct PathParser {
    private static let commands = "MLHVCSQTAZmlhvcsqtaz"

    private var scanner: PathScanner
    private var contours: [Path.Contour] = []
    private var segmentCount = 0
    private var current = Point.zero
    /// The last control point, which `S` or `T` mirrors if it follows a curve of its own kind.
    private var control: (point: Point, isCubic: Bool)?

    static func path(of text: String) throws -> Path {
        var parser = PathParser(scanner: PathScanner(text))
        try parser.readCommands()
        let drawn = parser.contours.filter { !$0.segments.isEmpty }
        guard !drawn.isEmpty else { throw Problem.invalid(nil, "has no line or curve") }
        return Path(drawn)
    }

    private init(scanner: PathScanner) {
        self.scanner = scanner
    }

    private mutating func readCommands() throws {
        var command = try scanner.letter(among: "Mm", "the command M")
        while true {
            let start = scanner.position
            try read(command)
            try checkLimits(at: start)
            guard !scanner.isAtEnd else { return }
            if scanner.isAtNumber, command.uppercased() != "Z" {
                // Further numbers repeat the command, but those after a move are lines.
                command = command == "M" ? "L" : command == "m" ? "l" : command
            } else {
                command = try scanner.letter(among: Self.commands, "a command (M, L, H, V, C, S, Q, T, A or Z)")
            }
        }
    }

    private func checkLimits(at place: Int) throws {
        guard segmentCount + contours.count <= Limits.pathSegments else {
            throw scanner.problem("is past the limit of \(Limits.pathSegments) segments", at: place)
        }
        guard current.magnitudes.max() <= Limits.length else {
            throw scanner.problem("goes past the limit of a million pixels", at: place)
        }
    }

    private mutating func read(_ command: Character) throws {
        let origin = command.isLowercase ? current : .zero
        let earlier = control.take()
        let mirrored = { [current] (isCubic: Bool) in
            earlier.flatMap { $0.isCubic == isCubic ? 2 * current - $0.point : nil } ?? current
        }
        switch command.uppercased() {
        case "M":
            current = try origin + scanner.point()
            contours.append(Path.Contour(from: current))
        case "L": try add(.line(to: origin + scanner.point()))
        case "H": try add(.line(to: Point(origin.x + scanner.number(), current.y)))
        case "V": try add(.line(to: Point(current.x, origin.y + scanner.number())))
        case "C": try addCubic(origin + scanner.point(), origin + scanner.point(), to: origin + scanner.point())
        case "S": try addCubic(mirrored(true), origin + scanner.point(), to: origin + scanner.point())
        case "Q": try addQuadratic(origin + scanner.point(), to: origin + scanner.point())
        case "T": try addQuadratic(mirrored(false), to: origin + scanner.point())
        case "A": try readArc(from: origin)
        default:
            contours[contours.count - 1].isClosed = true
            current = contours[contours.count - 1].start
        }
    }

    private mutating func add(_ segment: Path.Segment) {
        if contours[contours.count - 1].isClosed {
            contours.append(Path.Contour(from: current))
        }
        contours[contours.count - 1].segments.append(segment)
        segmentCount += 1
        current = segment.end
    }

    private mutating func addCubic(_ first: Point, _ second: Point, to end: Point) {
        add(.curve(first, second, to: end))
        control = (second, true)
    }

    private mutating func addQuadratic(_ middle: Point, to end: Point) {
        add(.curve(current.mixed(with: middle, share: 2 / 3), end.mixed(with: middle, share: 2 / 3), to: end))
        control = (middle, false)
    }

    private mutating func readArc(from origin: Point) throws {
        let start = scanner.position
        let radii = try scanner.point().magnitudes
        let degrees = try scanner.number()
        let isLarge = try scanner.flag()
        let isClockwise = try scanner.flag()
        let end = try origin + scanner.point()
        guard radii.min() > 1e-6, (end - current).length > 1e-9 else { return add(.line(to: end)) }
        let axes = Transform(scale: radii, degrees: degrees)
        let curves = Self.arc(from: current, to: end, axes: axes, isLarge: isLarge, isClockwise: isClockwise)
        for curve in curves {
            add(curve)
            try checkLimits(at: start)
        }
        current = end
    }

    /// It is worked out where the ellipse is a unit circle. Radii that cannot span the two points are scaled up.
    private static func arc(from start: Point, to end: Point, axes: Transform, isLarge: Bool, isClockwise: Bool)
        -> [Path.Segment]
    {
        let chord = axes.inverse * (end - start) / 2
        let growth = max(1, chord.length)
        let half = chord / growth
        let depth = max(0, 1 - half.length * half.length).squareRoot()
        let center = (isLarge == isClockwise ? -depth : depth) * Point(-half.y, half.x) / half.length
        let small = 2 * Double.atan2(half.length, depth)
        let sweep = (isLarge ? 2 * .pi - small : small) * (isClockwise ? 1 : -1)
        let ellipse =
            Transform(move: (start + end) / 2) * axes * Transform(scale: Size(repeating: growth), move: growth * center)
        let first = -half - center
        return Path.arc(of: ellipse, from: Double.atan2(first.y, first.x), through: sweep)
    }
}
