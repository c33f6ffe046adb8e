import BipackCore
import BipackPlan

/// An effect or a transition: something that a project chooses by its `type` and adjusts through a table of parameters.
package protocol CatalogueEntry: Sendable {
    var name: String { get }
    var summary: String { get }
    var parameters: [Parameter] { get }
    /// Whether its result can be brighter than both its pictures and white. An HDR file's light levels then no longer
    /// hold.
    var mayBrighten: Bool { get }

    /// Checks the arguments together, and gives the values that replace each `auto` and each file, once for the layer.
    /// A problem's subject is the parameter at fault.
    func resolve(_ arguments: Arguments, on resources: EffectResources) throws -> [String: Argument]
}

extension CatalogueEntry {
    package var mayBrighten: Bool { false }
    package func resolve(_ arguments: Arguments, on resources: EffectResources) throws -> [String: Argument] { [:] }
}

/// A kind of effect: its parameters, and the primitives that it turns into. It knows no renderer.
package protocol Effect: CatalogueEntry {
    /// Whether it moves although none of its parameters does.
    var changesWithTime: Bool { get }
    /// Whether it reads `Arguments.isCutOut`. Finding that out may decode a picture.
    var spreads: Bool { get }

    func steps(_ arguments: Arguments) -> [Step]
}

extension Effect {
    package var changesWithTime: Bool { false }
    package var spreads: Bool { false }
}

/// The files and pictures that an effect may read before any frame is drawn.
package struct EffectResources {
    /// Samples of the picture that the effect is applied to. This decodes frames, so use it only for an `auto`.
    package let sampledFrames: () throws -> [SampledFrame]
    /// Reads a .cube file, named as in the project.
    package let table: (String) throws -> ColorTable
    /// The first picture of a file, named as in the project.
    package let picture: (String) throws -> SourceFrame
    /// Reads a GLSL file, named as in the project.
    package let shader: (String, Shader.Role) throws -> Shader

    package init(
        sampledFrames: @escaping () throws -> [SampledFrame], table: @escaping (String) throws -> ColorTable,
        picture: @escaping (String) throws -> SourceFrame, shader: @escaping (String, Shader.Role) throws -> Shader
    ) {
        self.sampledFrames = sampledFrames
        self.table = table
        self.picture = picture
        self.shader = shader
    }
}

/// A way from one layer of a sequence to the next.
package protocol Transition: CatalogueEntry {
    /// - Parameters:
    ///   - old: Like `new`, a layer that covers the canvas.
    ///   - progress: From 0 to 1.
    /// - Returns: Layers for an empty, transparent canvas.
    func layers(from old: LayerPlan, to new: LayerPlan, progress: Double, _ arguments: Arguments) -> [LayerPlan]
}
