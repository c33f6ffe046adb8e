import BipackCore
import BipackPlan
import BipackProject

/// Your own code that changes a picture. Register it with a `RenderContext`, and name it in a `CustomEffect`.
///
/// It is called on Bipack's threads, for frames in any order and sometimes twice, so its result should depend on its
/// arguments alone. What it throws ends the export, and reaches the caller as it is.
public protocol EffectRenderer: Sendable {
    /// The changed picture. One of another size is stretched to the first.
    func apply(to picture: Bitmap, _ input: CustomInput) throws -> Bitmap
}

/// Your own code that draws a picture. Register it with a `RenderContext`, and name it in a `CustomOverlay`.
///
/// It is called as an `EffectRenderer` is.
public protocol OverlayRenderer: Sendable {
    /// The picture, which is best of the input's size. Any other is stretched to it.
    func draw(_ input: CustomInput) throws -> Bitmap
}

/// What custom code is told about one frame.
public struct CustomInput: Sendable {
    /// Seconds since the layer's start.
    public let time: Double
    /// The same as a share of the layer's duration, from 0 up to 1.
    public let progress: Double
    /// Of the picture, in the pixels that it is drawn with just now.
    public let width, height: Int
    /// Those pixels for each pixel of the project. Multiply lengths by it, and a small preview looks like the export.
    public let scale: Double
    /// As the project gives them.
    public let parameters: ProjectValue

    /// For testing your code by itself.
    public init(
        time: Double, progress: Double, width: Int, height: Int, scale: Double = 1, parameters: ProjectValue = [:]
    ) {
        self.time = time
        self.progress = progress
        self.width = width
        self.height = height
        self.scale = scale
        self.parameters = parameters
    }

    init(_ call: CustomCall, size: PixelSize) throws {
        self.init(
            time: call.time, progress: call.progress, width: size.width, height: size.height,
            scale: size.size.x / call.size.x,
            parameters: ProjectValue(try JSON(parsing: call.parameters)))
    }
}

/// An effect that an `EffectRenderer` draws. The project holds only its name and parameters.
public struct CustomEffect: LayerEffect, ProjectValueReadable, Hashable {
    /// How the project file writes it.
    public let projectValue: ProjectValue

    /// The name that its code is registered under.
    public var name: String? { projectValue[typed: "name"] }
    /// An object of your own keys, for that code.
    public var parameters: ProjectValue? { projectValue["parameters"] }

    /// From what a project file has. Nil for another type.
    public init?(projectValue: ProjectValue) {
        guard projectValue["type"] == "custom" else { return nil }
        self.projectValue = projectValue
    }

    /// `parameters` is an object of your own keys.
    public init(_ name: String, parameters: ProjectValue? = nil) { projectValue = .custom(name, parameters) }
}

/// A layer that an `OverlayRenderer` draws, and that fills its box. The project holds only its name and parameters.
public struct CustomOverlay: FittedLayer, Hashable {
    /// The layer as the project file writes it.
    public var keys: ProjectValue

    /// `parameters` is an object of your own keys.
    public init(_ name: String, parameters: ProjectValue? = nil) { keys = .custom(name, parameters) }
}

extension ProjectValue {
    fileprivate static func custom(_ name: String, _ parameters: ProjectValue?) -> ProjectValue {
        ProjectValue(keys: ["type": ProjectValue("custom"), "name": ProjectValue(name), "parameters": parameters])
    }
}
