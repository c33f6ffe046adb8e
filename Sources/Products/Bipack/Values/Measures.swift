/// A time: seconds (`1.5`), or a text as in a project file (`"1:02.5"`, `"48f"`, `"end-3"`).
public struct MediaTime: ProjectValueConvertible, Hashable {
    public let projectValue: ProjectValue

    /// Seconds from the start.
    public static func seconds(_ seconds: Double) -> MediaTime { MediaTime(projectValue: ProjectValue(seconds)) }
    /// Frames of the project.
    public static func frames(_ count: Int) -> MediaTime { "\(count)f" }
    /// A share of the layer's duration, for keyframes, effects and fades.
    public static func percent(_ percent: Double) -> MediaTime { "\(ProjectValue(percent))%" }
    /// Seconds before the end of the parent or, in keyframes and effects, of the layer.
    public static func beforeEnd(_ seconds: Double) -> MediaTime { "end-\(ProjectValue(seconds))" }
    /// When the layer of this id starts, for the start or the end of another layer or for a chapter.
    public static func start(of id: String, plus seconds: Double = 0) -> MediaTime { "\(id).start\(shift(seconds))" }
    /// Likewise, when it ends.
    public static func end(of id: String, plus seconds: Double = 0) -> MediaTime { "\(id).end\(shift(seconds))" }

    private static func shift(_ seconds: Double) -> String {
        seconds == 0 ? "" : (seconds < 0 ? "-" : "+") + ProjectValue(abs(seconds)).description
    }
}

extension MediaTime: ExpressibleByFloatLiteral, ExpressibleByIntegerLiteral, ExpressibleByStringInterpolation {
    public init(floatLiteral seconds: Double) { self = .seconds(seconds) }
    public init(integerLiteral seconds: Int) { self = .seconds(Double(seconds)) }
    public init(stringLiteral text: String) { projectValue = ProjectValue(text) }
}

/// A length: pixels (`24`), or a percentage of the canvas (`"25%"`).
public struct Distance: ProjectValueConvertible, Hashable {
    public let projectValue: ProjectValue

    /// Pixels, in which fractions count.
    public static func pixels(_ pixels: Double) -> Distance { Distance(projectValue: ProjectValue(pixels)) }
    /// A share of the width for x, of the height for y, and else of the shorter side.
    public static func percent(_ percent: Double) -> Distance { "\(ProjectValue(percent))%" }
}

extension Distance: ExpressibleByFloatLiteral, ExpressibleByIntegerLiteral, ExpressibleByStringInterpolation {
    public init(floatLiteral pixels: Double) { self = .pixels(pixels) }
    public init(integerLiteral pixels: Int) { self = .pixels(Double(pixels)) }
    public init(stringLiteral text: String) { projectValue = ProjectValue(text) }
}

/// A point or a size, written `[x, y]`. The origin is the top left corner, and y runs down.
public struct Coordinates: ProjectValueConvertible, Hashable, ExpressibleByArrayLiteral {
    public let projectValue: ProjectValue

    /// From two plain numbers: pixels, or the shares or factors that `anchor`, `focus` and `scale` take.
    public init(x: Double, y: Double) { projectValue = ProjectValue(list: [x, y]) }
    public init(arrayLiteral parts: Distance...) { projectValue = ProjectValue(list: parts) }
}

/// A colour as CSS writes it: `"#rgb"`, `"#rrggbb"`, `"#rrggbbaa"`, `"rgb(…)"`, `"hsl(…)"`, a name, or `"transparent"`.
public struct CSSColor: ProjectValueConvertible, Hashable, ExpressibleByStringInterpolation {
    public let projectValue: ProjectValue

    /// From a text that is not a literal.
    public init(_ text: String) { projectValue = ProjectValue(text) }
    public init(stringLiteral text: String) { self.init(text) }
}
