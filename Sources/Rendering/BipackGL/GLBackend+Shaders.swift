import BipackCore
import BipackDrawing
import BipackPlan

/// Users' shaders. They see their pictures as GL has them, with row 0 at the bottom.
extension GLBackend {
    func surface(shading inputs: [(drawing: Drawing<GLBackend>, size: PixelSize)], by call: ShaderCall) throws
        -> TextureSurface
    {
        let size = inputs[0].size
        let own = call.shader.role.pictureNames
        let names = own + call.uniforms.filter { $0.picture != nil }.map(\.name)
        let textures = try inputs.enumerated().map { index, input in
            let flipped = try Term(
                "flipped", TermBuilder(PixelRect(size: input.size), on: self).texture(of: input.drawing))
            return try context.stored(index < own.count ? flipped : Term("straight", flipped), size: input.size)
        }
        // Cleared, since a shader may discard a pixel.
        let shaded = try context.stored(Term("plain", SIMD4<Double>.zero), size: size)
        let program = try program(for: call.shader)
        program.use()
        for (unit, (name, texture)) in zip(names, textures).enumerated() {
            program.set(name, to: texture, unit: unit)
        }
        call.setUniforms(of: program)
        context.draw(into: shaded, area: PixelRect(size: size))
        let upright = try context.stored(Term("premultiplied", Term("flipped", shaded)), size: size)
        return TextureSurface(model: .rgb, planes: [TexturePlane(upright, grid: .full)])
    }

    /// The gl-transitions collection is GLSL ES 1.00, and newer files may need 3.00, so both are tried.
    func program(for shader: Shader) throws -> Program {
        let versions = shader.version.map { [$0] } ?? ["100", "300 es"]
        return try context.program(shader.source(version: versions[0])) {
            var errors: [ShaderError] = []
            for version in versions {
                do throws(Program.CompileError) {
                    return try Program(shader.source(version: version), version: version, gl: context.gl)
                } catch {
                    errors.append(
                        ShaderError(in: error.log, linesBefore: shader.head(version: version).lines.count))
                }
            }
            // The version whose first error comes later is taken to be the one that the file is written in.
            let furthest = errors.reversed().max { $0.line ?? .max < $1.line ?? .max }
            throw (furthest ?? errors[0]).problem(in: shader)
        }
    }
}

extension Shader.Role {
    fileprivate var pictureNames: [String] { self == .effect ? ["bipack_picture"] : ["bipack_from", "bipack_to"] }

    fileprivate var declarations: String {
        switch self {
        case .effect:
            """
            uniform float time, progress;
            uniform vec2 resolution;
            vec4 getColor(vec2 uv) { return bipack_straight(texture2D(bipack_picture, uv)); }
            """
        case .transition:
            """
            uniform float progress, ratio;
            vec4 getFromColor(vec2 uv) { return bipack_straight(texture2D(bipack_from, uv)); }
            vec4 getToColor(vec2 uv) { return bipack_straight(texture2D(bipack_to, uv)); }
            """
        }
    }
}

extension Shader {
    fileprivate func head(version: String) -> String {
        let output = version == "100" ? "#define bipack_result gl_FragColor" : "out vec4 bipack_result;"
        return """
            #version \(version)
            \(extensions.joined(separator: "\n"))
            precision highp float;
            precision highp int;
            precision highp sampler2D;
            \(output)
            \(version == "100" ? "" : "#define texture2D texture")
            \(version == "100" ? "varying" : "in") vec2 \(Program.place);
            uniform sampler2D \(role.pictureNames.joined(separator: ", "));
            uniform vec4 bipack_peak;
            vec4 bipack_straight(vec4 color) {
                return color.a > 1e-4 ? bipack_peak * vec4(color.rgb / color.a, color.a) : vec4(0.0);
            }
            \(role.declarations)
            """
    }

    fileprivate func source(version: String) -> String {
        """
        \(head(version: version))
        \(code)
        void main() {
        \(setup.joined(separator: "\n"))
            bipack_result = \(role.rawValue)(\(Program.place)) / bipack_peak;
        }
        """
    }
}

extension ShaderCall {
    fileprivate func setUniforms(of program: Program) {
        program.set("bipack_peak", to: [peak, peak, peak, 1].map(Float.init), count: 4)
        let given = [
            "progress": [progress], "time": [time], "ratio": [size.x / size.y], "resolution": [size.x, size.y],
        ]
        for (name, values) in given where shader.role.builtInUniforms.contains(name) {
            program.set(name, to: values.map(Float.init), count: values.count)
        }
        for uniform in uniforms where uniform.kind != .picture {
            let values = (0..<uniform.count).map { uniform.value[$0] }
            if uniform.kind == .float {
                program.set(uniform.name, to: values.map(Float.init), count: values.count)
            } else {
                program.set(uniform.name, to: values.map { Int32($0.rounded().clamped(to: -2e9...2e9)) })
            }
        }
    }
}
