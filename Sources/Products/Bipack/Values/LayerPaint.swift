/// What fills a `Solid`, a shape or letters: a colour, which may change, or a gradient. A literal is a colour.
public struct LayerPaint: ProjectValueConvertible, Hashable, ExpressibleByStringInterpolation {
    /// One colour of a gradient. A literal is evenly spaced between its neighbours.
    public struct Stop: ProjectValueConvertible, Hashable, ExpressibleByStringInterpolation {
        public let projectValue: ProjectValue

        /// `place` is from 0 to 1.
        public init(_ color: Animated<CSSColor>, at place: Animated<Double>? = nil) {
            projectValue = ProjectValue(keys: ["at": place, "color": color])
        }

        public init(stringLiteral color: String) { projectValue = ProjectValue(color) }
    }

    public let projectValue: ProjectValue

    public init(stringLiteral color: String) { projectValue = ProjectValue(color) }
    private init(_ value: ProjectValue) { projectValue = value }

    /// One colour all over.
    public static func color(_ color: Animated<CSSColor>) -> LayerPaint { LayerPaint(color.projectValue) }

    /// As in CSS, an angle of 180 runs from the top down, which is the default, and 90 from left to right.
    public static func linear(_ stops: [Stop], angle: Animated<Double>? = nil, center: Animated<Coordinates>? = nil)
        -> LayerPaint
    {
        gradient("linear", stops, angle: angle, center: center)
    }

    /// An ellipse from its centre to the farthest corner of the picture.
    public static func radial(_ stops: [Stop], center: Animated<Coordinates>? = nil) -> LayerPaint {
        gradient("radial", stops, angle: nil, center: center)
    }

    private static func gradient(
        _ kind: ProjectValue, _ stops: [Stop], angle: Animated<Double>?, center: Animated<Coordinates>?
    ) -> LayerPaint {
        LayerPaint(
            ProjectValue(keys: ["gradient": kind, "stops": ProjectValue(list: stops), "angle": angle, "center": center])
        )
    }
}
