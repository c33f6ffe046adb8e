import BipackCore

/// A user's GLSL file, parsed.
package struct Shader: Hashable, Encodable, Sendable {
    package enum Role: String, Hashable, Encodable, Sendable {
        /// Named as the function that the file defines.
        case effect, transition

        /// The uniforms that Bipack sets.
        package var builtInUniforms: [String] { ["progress"] + (self == .effect ? ["time", "resolution"] : ["ratio"]) }
    }

    /// One of the shader's own uniforms, of a type that a project can set.
    package struct Uniform: Hashable, Encodable, Sendable {
        package enum Kind: Hashable, Encodable, Sendable {
            case float, int, bool, picture
        }

        package let name: String
        package let kind: Kind
        /// From 1 to 4, as in `vec3`.
        package let count: Int
        package var value = SIMD4<Double>.zero
        package var picture: SourceFrame?

        package init(name: String, kind: Kind, count: Int) {
            self.name = name
            self.kind = kind
            self.count = count
        }
    }

    /// The file's, for messages.
    package var name: String
    package let role: Role
    /// What its `#version` says, if it has one.
    package var version: String?
    /// Its `#extension` lines, which must come before all code.
    package var extensions: [String] = []
    /// The rest, with every line where it was.
    package var code = ""
    /// Lines that give its globals their values.
    package var setup: [String] = []
    /// With their defaults.
    package var uniforms: [Uniform] = []

    package init(name: String, role: Role) {
        self.name = name
        self.role = role
    }
}

/// One run of a shader.
package struct ShaderCall: Hashable, Encodable, Sendable {
    package let shader: Shader
    /// With their values just now.
    package let uniforms: [Shader.Uniform]
    /// Seconds since the layer's start.
    package let time: Double
    package let progress: Double
    /// The picture that a transition leads to.
    package let next: GroupPlan?
    /// Of the picture, in the project's pixels.
    package var size = Size.one
    /// What the shader sees for a stored value of 1. It is above 1 in HDR, where it sees white as 1 too.
    package var peak = 1.0
    /// Whether its pictures need more than 8 bits.
    package var isDeep = false

    package init(_ shader: Shader, uniforms: [Shader.Uniform], time: Double, progress: Double, next: GroupPlan?) {
        self.shader = shader
        self.uniforms = uniforms
        self.time = time
        self.progress = progress
        self.next = next
    }

    /// Those of its uniforms, in their order.
    package var pictures: [SourceFrame] { uniforms.compactMap(\.picture) }
    var sourceFrames: [SourceFrame] { pictures + (next?.layers.flatMap(\.sourceFrames) ?? []) }
}
