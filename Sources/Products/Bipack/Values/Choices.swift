import BipackProject

// Structs and not enums, so that a new choice cannot break a `switch` in a client.

/// A place against the canvas's edges.
public struct NamedPosition: ProjectValueConvertible, Hashable {
    public let projectValue: ProjectValue

    public static let center = Self(projectValue: "center")
    public static let top = Self(projectValue: "top")
    public static let bottom = Self(projectValue: "bottom")
    public static let left = Self(projectValue: "left")
    public static let right = Self(projectValue: "right")
    public static let topLeft = Self(projectValue: "topLeft")
    public static let topRight = Self(projectValue: "topRight")
    public static let bottomLeft = Self(projectValue: "bottomLeft")
    public static let bottomRight = Self(projectValue: "bottomRight")
}

/// How a picture is fitted into its box.
public struct FitMode: ProjectValueConvertible, Hashable {
    public let projectValue: ProjectValue

    public static let contain = Self(projectValue: "contain")
    public static let cover = Self(projectValue: "cover")
    public static let fill = Self(projectValue: "fill")
    public static let scaleDown = Self(projectValue: "scaleDown")
}

/// Which way a picture is mirrored.
public struct FlipAxis: ProjectValueConvertible, Hashable {
    public let projectValue: ProjectValue

    public static let horizontal = Self(projectValue: "horizontal")
    public static let vertical = Self(projectValue: "vertical")
    public static let both = Self(projectValue: "both")
}

/// How a layer's colour meets what is below it, by the W3C compositing formulas.
public struct Blending: ProjectValueConvertible, Hashable {
    public let projectValue: ProjectValue

    public static let normal = Self(projectValue: "normal")
    public static let multiply = Self(projectValue: "multiply")
    public static let screen = Self(projectValue: "screen")
    public static let overlay = Self(projectValue: "overlay")
    public static let darken = Self(projectValue: "darken")
    public static let lighten = Self(projectValue: "lighten")
    public static let difference = Self(projectValue: "difference")
    public static let softLight = Self(projectValue: "softLight")
    public static let add = Self(projectValue: "add")
}

/// What is read of a matte.
public struct MatteChannel: ProjectValueConvertible, Hashable {
    public let projectValue: ProjectValue

    public static let luma = Self(projectValue: "luma")
    public static let red = Self(projectValue: "red")
    public static let alpha = Self(projectValue: "alpha")
}

/// Which side the lines of a text keep to.
public struct LineAlignment: ProjectValueConvertible, Hashable {
    public let projectValue: ProjectValue

    public static let left = Self(projectValue: "left")
    public static let center = Self(projectValue: "center")
    public static let right = Self(projectValue: "right")
}

/// What a reveal brings in at a time.
public struct RevealUnit: ProjectValueConvertible, Hashable {
    public let projectValue: ProjectValue

    public static let letter = Self(projectValue: "letter")
    public static let word = Self(projectValue: "word")
    public static let line = Self(projectValue: "line")
}

/// Which way a group's layers follow each other.
public struct LayoutDirection: ProjectValueConvertible, Hashable {
    public let projectValue: ProjectValue

    public static let column = Self(projectValue: "column")
    public static let row = Self(projectValue: "row")
}

/// Which side they keep to, across that direction.
public struct LayoutAlignment: ProjectValueConvertible, Hashable {
    public let projectValue: ProjectValue

    public static let start = Self(projectValue: "start")
    public static let center = Self(projectValue: "center")
    public static let end = Self(projectValue: "end")
}

/// The colour space that a project is drawn and exported in.
public struct WorkingSpace: ProjectValueConvertible, Hashable {
    public let projectValue: ProjectValue

    public static let sdr = Self(projectValue: "sdr")
    public static let hlg = Self(projectValue: "hlg")
    public static let pq = Self(projectValue: "pq")
    /// That of the first video.
    public static let source = Self(projectValue: "source")
}

extension WorkingSpace {
    package init(_ choice: ColorSpaceChoice) { projectValue = ProjectValue(choice.rawValue) }
}
