/// An outline that is sharp at any scale: the project file's `shape` layer.
public struct VectorShape: FittedLayer, Hashable {
    /// The layer as the project file writes it.
    public var keys: ProjectValue

    private init(_ kind: ProjectValue) { keys = ["type": "shape", "shape": kind] }

    /// It fills its size, and takes a `cornerRadius`.
    public static var rectangle: VectorShape { VectorShape("rectangle") }
    /// It fills its size.
    public static var ellipse: VectorShape { VectorShape("ellipse") }

    /// Through points of the canvas.
    public static func line(_ points: [Animated<Coordinates>]) -> VectorShape {
        VectorShape("line").with(["points": ProjectValue(list: points)])
    }

    /// From SVG path data, in the canvas's pixels.
    public static func path(_ data: String) -> VectorShape { VectorShape("path").with(["d": ProjectValue(data)]) }

    /// A line that is centred on the outline. `dash` is the length of a dash, and of the gap after it.
    public func stroke(
        _ paint: LayerPaint? = nil, width: Animated<Distance>? = nil, dash: Coordinates? = nil, cap: StrokeCap? = nil,
        arrow: StrokeArrow? = nil
    ) -> VectorShape {
        with(["stroke": ProjectValue(keys: ["color": paint, "width": width, "dash": dash, "cap": cap, "arrow": arrow])])
    }

    /// Draws only a part of the stroke, in shares of its length.
    public func trim(start: Animated<Double>? = nil, end: Animated<Double>? = nil) -> VectorShape {
        with(["trim": ProjectValue(keys: ["start": start, "end": end])])
    }
}
