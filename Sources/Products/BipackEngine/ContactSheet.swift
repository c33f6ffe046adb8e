import BipackCore
import BipackProject

/// Lays frames of a project out in a grid. The sheet is a project itself, in which each frame is a custom layer.
package struct ContactSheet {
    /// The grid is made about this large, and of this shape.
    private static let usualSize = Size(1920, 1200)
    /// Of a frame's longer side: below the first it shows too little, and above the second it only takes room.
    private static let frameSides = 160.0...960.0
    private static let gap = 8
    private static let labelHeight = 24

    private let source: Composition
    private let frames: [Int]
    private let columns: Int

    package init(of composition: Composition, frames: [Int]) {
        let size = composition.timeline.size.size
        let fitting = (Double(frames.count) * (Self.usualSize.x / size.x) / (Self.usualSize.y / size.y)).squareRoot()
        let rows = Rational(frames.count, Int(fitting.rounded(.up)).clamped(to: 1...frames.count)).ceiling
        columns = Rational(frames.count, rows).ceiling
        let room = min(Self.usualSize.x / Double(columns) / size.x, Self.usualSize.x / Double(rows) / size.y, 1)
        let side = Int((room * size.max()).clamped(to: Self.frameSides))
        source = composition.fitted(into: PixelSize(side, side))
        self.frames = frames
    }

    /// It draws the frames, and returns the sheet that shows them.
    package func composition() throws -> Composition {
        let renderer = PreviewRenderer(source.environment)
        var code = CustomCode()
        for frame in Set(frames).sorted() {
            let picture = try renderer.picture(frame, of: source)
            code.overlays["\(frame)"] = { _, _ in picture }
        }
        let end = corner(column: columns, row: Rational(frames.count, columns).ceiling)
        let project: JSON = [
            "width": end.x.json, "height": end.y.json, "background": "#2b2d31",
            "layers": .array(frames.indices.flatMap(layers)),
        ]
        let environment = RenderEnvironment(
            resources: source.resources, code: code, threads: source.environment.threads)
        let sheet = try Document(project).prepare(in: environment)
        return Composition(timeline: sheet.timeline, environment: environment, inputs: source.inputs)
    }

    private func corner(column: Int, row: Int) -> Point {
        let cell = source.timeline.size.size + Size(Double(Self.gap), Double(Self.gap + Self.labelHeight))
        return Point(Double(column), Double(row)) * cell + Double(Self.gap)
    }

    private func layers(at place: Int) -> [JSON] {
        let corner = corner(column: place % columns, row: place / columns)
        let size = source.timeline.size.size
        let anchor = Point.zero.json
        let label = Self.clock(source.timeline.rate.instant(ofFrame: frames[place]))
        return [
            [
                "type": "custom", "name": "\(frames[place])", "size": size.json, "position": corner.json,
                "anchor": anchor,
            ],
            [
                "type": "text", "text": .string(label), "fontSize": JSON(15), "color": "#c8cad0", "anchor": anchor,
                "position": (corner + [0, size.y + 3]).json,
            ],
        ]
    }

    /// As in `1:02.533`, which `--at` takes and which falls into the same frame.
    private static func clock(_ time: Rational) -> String {
        let milliseconds = (time * 1000).rounded
        let seconds = String(100 + milliseconds / 1000 % 60).dropFirst()
        return "\(milliseconds / 60_000):\(seconds).\(String(1000 + milliseconds % 1000).dropFirst())"
    }
}
