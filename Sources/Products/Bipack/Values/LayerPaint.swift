/// What fills a `Solid`, a shape or letters: a colour, which may change, or a gradient. A literal is a colour.
public struct LayerPaint: ProjectValueReadable, Hashable, ExpressibleByStringInterpolation {
    /// One colour of a gradient. A literal is evenly spaced between its neighbours.
    public struct Stop: ProjectValueReadable, Hashable, ExpressibleByStringInterpolation {
        /// How the project file writes it.
        public internal(set) var projectValue: ProjectValue

        /// From what a project file has.
        public init(projectValue: ProjectValue) { self.projectValue = projectValue }

        /// `place` is from 0 to 1.
        public init(_ color: Animated<CSSColor>, at place: Animated<Double>? = nil) {
            projectValue = ProjectValue(keys: ["at": place, "color": color])
        }

        /// From a string literal.
        public init(stringLiteral color: String) { projectValue = ProjectValue(color) }
    }

    /// How the project file writes it.
    public internal(set) var projectValue: ProjectValue

    /// From what a project file has.
    public init(projectValue: ProjectValue) { self.projectValue = projectValue }

    /// From a string literal.
    public init(stringLiteral color: String) { projectValue = ProjectValue(color) }

    /// Nil for a gradient.
    public var color: Animated<CSSColor>? { gradient == nil ? Animated(projectValue: projectValue) : nil }

    /// One colour all over.
    public static func color(_ color: Animated<CSSColor>) -> LayerPaint { LayerPaint(projectValue: color.projectValue) }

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
            projectValue: ProjectValue(keys: [
                "gradient": kind, "stops": ProjectValue(list: stops), "angle": angle, "center": center,
            ])
        )
    }
}
