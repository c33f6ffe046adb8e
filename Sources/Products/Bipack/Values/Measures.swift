import BipackCore
import BipackProject

/// A time: seconds (`1.5`), or a text as in a project file (`"1:02.5"`, `"48f"`, `"end-3"`).
public struct MediaTime: ProjectValueReadable, Hashable {
    /// How the project file writes it.
    public let projectValue: ProjectValue

    /// From what a project file has.
    public init(projectValue: ProjectValue) { self.projectValue = projectValue }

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

    /// Its seconds, however they are spelled. Nil if it is in frames or percent, or counts from an end or another layer.
    public var seconds: Double? { if case .seconds(let seconds) = plain { seconds.double } else { nil } }
    /// Its frames, if it is written in them.
    public var frames: Double? { if case .frames(let frames) = plain { frames.double } else { nil } }
    /// Its percentage of the layer, if it is written as one.
    public var percent: Double? { projectValue.percent }
    /// How long before the end it is, if it counts from there.
    public var beforeEnd: MediaTime? {
        guard layerID == nil, let text = projectValue.text, text.hasPrefix("end") else { return nil }
        return text == "end" ? 0 : MediaTime(stringLiteral: String(text.drop { $0 != "-" }.dropFirst().trimmed))
    }
    /// The id of the layer that it is timed by, if there is one.
    public var layerID: String? { projectValue["of"]?.text ?? projectValue.text.flatMap(LayerReference.init)?.id }

    private var plain: Time? { try? ValueFormat.signedTime.value(of: projectValue.json, named: "") }

    private static func shift(_ seconds: Double) -> String {
        seconds == 0 ? "" : (seconds < 0 ? "-" : "+") + ProjectValue(abs(seconds)).description
    }
}

extension MediaTime: ExpressibleByFloatLiteral, ExpressibleByIntegerLiteral, ExpressibleByStringInterpolation {
    /// From a floating-point literal.
    public init(floatLiteral seconds: Double) { self = .seconds(seconds) }
    /// From an integer literal.
    public init(integerLiteral seconds: Int) { self = .seconds(Double(seconds)) }
    /// From a string literal.
    public init(stringLiteral text: String) { projectValue = ProjectValue(text) }
}

/// A length: pixels (`24`), or a percentage of the canvas (`"25%"`).
public struct Distance: ProjectValueReadable, Hashable {
    /// How the project file writes it.
    public let projectValue: ProjectValue

    /// From what a project file has.
    public init(projectValue: ProjectValue) { self.projectValue = projectValue }

    /// Pixels, in which fractions count.
    public static func pixels(_ pixels: Double) -> Distance { Distance(projectValue: ProjectValue(pixels)) }
    /// A share of the width for x, of the height for y, and else of the shorter side.
    public static func percent(_ percent: Double) -> Distance { "\(ProjectValue(percent))%" }

    /// Its pixels, or the plain number of an `anchor`, a `focus` or a `scale`. Nil for a percentage or `"auto"`.
    public var pixels: Double? { projectValue.number ?? projectValue.number(inUnit: "px") }
    /// Its percentage, if it is written as one.
    public var percent: Double? { projectValue.percent }
}

extension Distance: ExpressibleByFloatLiteral, ExpressibleByIntegerLiteral, ExpressibleByStringInterpolation {
    /// From a floating-point literal.
    public init(floatLiteral pixels: Double) { self = .pixels(pixels) }
    /// From an integer literal.
    public init(integerLiteral pixels: Int) { self = .pixels(Double(pixels)) }
    /// From a string literal.
    public init(stringLiteral text: String) { projectValue = ProjectValue(text) }
}

/// A point or a size, written `[x, y]`. The origin is the top left corner, and y runs down.
public struct Coordinates: ProjectValueReadable, Hashable, ExpressibleByArrayLiteral {
    /// How the project file writes it.
    public let projectValue: ProjectValue

    /// From what a project file has.
    public init(projectValue: ProjectValue) { self.projectValue = projectValue }

    /// From two plain numbers: pixels, or the shares or factors that `anchor`, `focus` and `scale` take.
    public init(x: Double, y: Double) { projectValue = ProjectValue(list: [x, y]) }
    /// From an array literal.
    public init(arrayLiteral parts: Distance...) { projectValue = ProjectValue(list: parts) }

    /// Across. Where one length or factor is written for both, it is that.
    public var x: Distance { Distance(projectValue: projectValue.elements?.first ?? projectValue) }
    /// Down. Where one length or factor is written for both, it is that.
    public var y: Distance { Distance(projectValue: projectValue.elements?.last ?? projectValue) }
}

/// A colour as CSS writes it: `"#rgb"`, `"#rrggbb"`, `"#rrggbbaa"`, `"rgb(…)"`, `"hsl(…)"`, a name, or `"transparent"`.
public struct CSSColor: ProjectValueReadable, Hashable, ExpressibleByStringInterpolation {
    /// How the project file writes it.
    public let projectValue: ProjectValue

    /// From what a project file has.
    public init(projectValue: ProjectValue) { self.projectValue = projectValue }

    /// From a text that is not a literal.
    public init(_ text: String) { projectValue = ProjectValue(text) }
    /// From a string literal.
    public init(stringLiteral text: String) { self.init(text) }

    /// Its red, green, blue and alpha, each from 0 to 1. Nil if it is no colour.
    public var components: SIMD4<Double>? {
        (try? ValueFormat.color.value(of: projectValue.json, named: "")).map { SIMD4($0.rgb, $0.alpha) }
    }
}
