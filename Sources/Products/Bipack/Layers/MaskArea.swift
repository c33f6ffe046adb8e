/// The inside of an outline, in the source's pixels or percent.
public struct MaskArea: ProjectValueReadable, Hashable {
    /// How the project file writes it.
    public internal(set) var projectValue: ProjectValue

    private init(_ outline: ProjectValue) {
        projectValue = outline
    }

    /// From what a project file has. Nil for `"none"`.
    public init?(projectValue: ProjectValue) {
        guard projectValue.names != nil else { return nil }
        self.projectValue = projectValue
    }

    /// A polygon.
    public init(points: [Animated<Coordinates>], feather: Animated<Distance>? = nil, invert: Bool = false) {
        self.init(
            ProjectValue(keys: ["points": ProjectValue(list: points), "feather": feather, "invert": invert.ifSet]))
    }

    /// An ellipse.
    public init(
        center: Animated<Coordinates>? = nil, radius: Animated<Coordinates>, feather: Animated<Distance>? = nil,
        invert: Bool = false
    ) {
        self.init(ProjectValue(keys: ["center": center, "radius": radius, "feather": feather, "invert": invert.ifSet]))
    }

    /// SVG path data.
    public init(path: String, feather: Animated<Distance>? = nil, invert: Bool = false) {
        self.init(ProjectValue(keys: ["path": ProjectValue(path), "feather": feather, "invert": invert.ifSet]))
    }
}
