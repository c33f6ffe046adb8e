import BipackCore
import BipackPlan

/// The outline and the paints of a shape layer over time.
struct PreparedShape: Sendable {
    /// A line or a path, in the canvas's coordinates.
    struct Figure: Sendable {
        let path: Path
        /// At least a pixel each way, so that a level line has a picture too.
        let box: Rect

        init(_ path: Path) {
            let tight = Rect(around: path.flattened(tolerance: 0.01).flatMap(\.points))
            self.path = path
            box = tight.grown(by: pointwiseMax(.zero, 1 - tight.size) / 2)
        }
    }

    private let kind: Layer.Shape.Kind
    /// Nil for a shape that fills its box.
    let figure: Varying<Figure>?
    private let fill: Varying<PreparedPaint>?
    private let strokePaint: Varying<PreparedPaint>?
    private let stroke: Varying<PathStroke>?
    private let trim: Varying<ClosedRange<Double>>

    init(_ shape: Layer.Shape, canvas: Size, curve: CurveMaker) {
        kind = shape.kind
        figure = Self.figure(of: shape, canvas: canvas, curve: curve)
        fill = shape.fill.map { PreparedPaint.varying($0, "fill", by: curve) }
        strokePaint = shape.stroke.map { PreparedPaint.varying($0.color, "stroke.color", by: curve) }
        stroke = shape.stroke.map { Self.stroke($0, canvas: canvas, by: curve) }
        trim = curve.varying("trim") { curve in
            let start = curve(shape.trim.start, "start")
            let end = curve(shape.trim.end, "end")
            return { time in
                let first = start.value(at: time).clamped(to: 0...1)
                return first...end.value(at: time).clamped(to: first...1)
            }
        }
    }

    var isConstant: Bool {
        ![figure?.isConstant, fill?.isConstant, strokePaint?.isConstant, stroke?.isConstant, trim.isConstant].contains(
            false)
    }

    /// How far it can reach beyond its box.
    func reach(at time: Rational) -> Double { stroke?.value(at: time).reach ?? 0 }

    func painting(size: Size, cornerRadius: Double, at time: Rational) -> Painting {
        let figure = figure?.value(at: time)
        let box = figure?.box ?? Rect(size: size)
        let path =
            figure?.path
            ?? (kind == .ellipse ? Path(ellipseIn: size) : Path(rectangle: size, cornerRadius: cornerRadius))
        var coats = fill.map { [Painting.Coat($0.value(at: time).paint(over: box), .inside(path))] } ?? []
        if var line = stroke?.value(at: time), let paint = strokePaint?.value(at: time) {
            line.trim = trim.value(at: time)
            // A gradient across a level line spans its width.
            let painted = box.grown(by: pointwiseMax(.zero, line.width - box.size) / 2)
            coats.append(Painting.Coat(paint.paint(over: painted), .along(path, line)))
        }
        return Painting(in: box, coats: coats.filter { $0.paint != .color(.transparent) })
    }

    private static func figure(of shape: Layer.Shape, canvas: Size, curve: CurveMaker) -> Varying<Figure>? {
        if shape.kind == .path, let path = shape.path { return Varying(isConstant: true) { _ in Figure(path) } }
        guard shape.kind == .line, let stated = shape.points, !stated.isEmpty else { return nil }
        let points = curve.points(stated, "points")
        return Varying(isConstant: points.allSatisfy(\.isConstant)) { time in
            Figure(Path(through: points.map { $0.value(at: time).pixels(of: canvas) }))
        }
    }

    private static func stroke(_ stated: Layer.Shape.Stroke, canvas: Size, by maker: CurveMaker) -> Varying<PathStroke>
    {
        maker.varying("stroke") { curve in
            let width = curve(stated.width, "width")
            return { time in
                var stroke = PathStroke(
                    width: width.value(at: time).pixels(of: canvas.min()).clamped(to: 0...Limits.length))
                stroke.dash = stated.dash?.pixels(of: Size(repeating: canvas.min()))
                stroke.cap = stated.cap
                stroke.arrow = stated.arrow
                return stroke
            }
        }
    }
}
