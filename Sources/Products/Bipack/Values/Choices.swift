import BipackProject

// Structs and not enums, so that a new choice cannot break a `switch` in a client.

/// A place against the canvas's edges.
public struct NamedPosition: ProjectValueReadable, Hashable {
    /// How the project file writes it.
    public let projectValue: ProjectValue

    /// From what a project file has.
    public init(projectValue: ProjectValue) { self.projectValue = projectValue }

    /// In the middle.
    public static let center = Self(projectValue: "center")
    /// In the middle of the top edge.
    public static let top = Self(projectValue: "top")
    /// In the middle of the bottom edge.
    public static let bottom = Self(projectValue: "bottom")
    /// In the middle of the left edge.
    public static let left = Self(projectValue: "left")
    /// In the middle of the right edge.
    public static let right = Self(projectValue: "right")
    /// In the top left corner.
    public static let topLeft = Self(projectValue: "topLeft")
    /// In the top right corner.
    public static let topRight = Self(projectValue: "topRight")
    /// In the bottom left corner.
    public static let bottomLeft = Self(projectValue: "bottomLeft")
    /// In the bottom right corner.
    public static let bottomRight = Self(projectValue: "bottomRight")
}

/// Where a layer lies: at a point, or against the canvas's edges.
public struct LayerPosition: ProjectValueReadable, Hashable {
    /// How the project file writes it.
    public let projectValue: ProjectValue

    /// From what a project file has.
    public init(projectValue: ProjectValue) { self.projectValue = projectValue }

    /// With its anchor at a point of the canvas.
    public init(_ point: Animated<Coordinates>) { projectValue = point.projectValue }
    /// Against the canvas's edges.
    public init(_ place: NamedPosition) { projectValue = place.projectValue }

    /// Nil for a named position.
    public var point: Animated<Coordinates>? { projectValue.text == nil ? Animated(projectValue: projectValue) : nil }
    /// Nil for a point.
    public var named: NamedPosition? { projectValue.text == nil ? nil : NamedPosition(projectValue: projectValue) }
}

/// Which of a file's sound tracks a clip plays.
public struct AudioTrackChoice: ProjectValueReadable, Hashable {
    /// How the project file writes it.
    public let projectValue: ProjectValue

    /// From what a project file has.
    public init(projectValue: ProjectValue) { self.projectValue = projectValue }

    /// The sum of them all.
    public static let all = Self(projectValue: "all")
    /// One of them, counted from 0.
    public static func number(_ number: Int) -> Self { Self(projectValue: number.projectValue) }

    /// Nil for all of them.
    public var number: Int? { Int(projectValue: projectValue) }
}

extension WorkingSpace {
    package init(_ choice: ColorSpaceChoice) { self.init(projectValue: ProjectValue(choice.rawValue)) }
}
