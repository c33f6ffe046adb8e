/// An outline that is sharp at any scale: the project file's `shape` layer.
public struct VectorShape: FittedLayer, Hashable {
    /// How the ends of a stroke, and of its dashes, are cut.
    public struct Cap: ProjectValueConvertible, Hashable {
        public let projectValue: ProjectValue

        public static let butt = Self(projectValue: "butt")
        public static let round = Self(projectValue: "round")
        public static let square = Self(projectValue: "square")
    }

    /// Which ends of a stroke have an arrowhead.
    public struct Arrow: ProjectValueConvertible, Hashable {
        public let projectValue: ProjectValue

        public static let start = Self(projectValue: "start")
        public static let end = Self(projectValue: "end")
        public static let both = Self(projectValue: "both")
    }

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

    /// Without one it is white, unless it has a stroke.
    public func fill(_ paint: LayerPaint) -> VectorShape { with(["fill": paint]) }

    /// A line that is centred on the outline. `dash` is the length of a dash, and of the gap after it.
    public func stroke(
        _ paint: LayerPaint? = nil, width: Animated<Distance>? = nil, dash: Coordinates? = nil, cap: Cap? = nil,
        arrow: Arrow? = nil
    ) -> VectorShape {
        with(["stroke": ProjectValue(keys: ["color": paint, "width": width, "dash": dash, "cap": cap, "arrow": arrow])])
    }

    /// Draws only a part of the stroke, in shares of its length.
    public func trim(start: Animated<Double>? = nil, end: Animated<Double>? = nil) -> VectorShape {
        with(["trim": ProjectValue(keys: ["start": start, "end": end])])
    }
}
