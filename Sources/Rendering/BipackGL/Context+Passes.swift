import BipackCore

extension Context {
    /// Entries in a row of a list's texture. `item` in GLSL counts on it.
    private static let listWidth = 4096

    /// A term's values from pixel (0, 0) on.
    func stored(_ term: Term, size: PixelSize, format: Texture.Format = .fourHalves) throws -> Texture {
        let result = try texture(size, format)
        try draw(term, into: result, area: PixelRect(size: size))
        return result
    }

    /// The term's pixel (0, 0) is the area's first.
    func draw(_ term: Term, into texture: Texture, area: PixelRect, blending: Blending = .replace) throws {
        var pass = Pass(corner: area.rect.origin)
        let expression = pass.glsl(.term(term))
        let program = try program(expression) { try Program(pass.source(expression), version: "300 es", gl: gl) }
        program.use()
        program.set("u", to: pass.numbers, count: 4)
        for (unit, texture) in pass.textures.enumerated() {
            program.set("s\(unit)", to: texture, unit: unit)
        }
        draw(into: texture, area: area, blending: blending)
    }

    /// Numbers for a shader to look up.
    func list(_ entries: [SIMD4<Float>]) throws -> Texture {
        let width = entries.count.clamped(to: 1...Self.listWidth)
        let result = try texture(PixelSize(width, max(1, (entries.count + width - 1) / width)), .fourFloats)
        let padded = entries + repeatElement(.zero, count: result.size.area - entries.count)
        result.upload(from: padded, bytesPerRow: 16 * width)
        return result
    }
}

/// The uniforms of one pass, collected while its term is written as GLSL.
private struct Pass {
    private(set) var numbers: [Float]
    private(set) var textures: [Texture] = []

    init(corner: Point) { numbers = [Float(corner.x), Float(corner.y), 0, 0] }

    mutating func glsl(_ operand: Operand) -> String {
        switch operand {
        case .term(let term):
            return "\(term.function)(\(term.operands.map { glsl($0) }.joined(separator: ", ")))"
        case .texture(let texture):
            textures.append(texture)
            return "s\(textures.count - 1)"
        case .numbers(let vectors, let expression):
            let first = numbers.count / 4
            numbers += vectors.flatMap { [$0.x, $0.y, $0.z, $0.w].map(Float.init) }
            return expression(vectors.indices.map { "u[\(first + $0)]" })
        }
    }

    func source(_ expression: String) -> String {
        """
        #version 300 es
        precision highp float;
        precision highp int;
        precision highp sampler2D;
        uniform vec4 u[\(numbers.count / 4)];
        \(textures.indices.map { "uniform sampler2D s\($0);" }.joined(separator: "\n"))
        out vec4 result;
        \(GLSL.library)
        void main() {
            here = floor(gl_FragCoord.xy) - u[0].xy;
            result = \(expression);
        }
        """
    }
}
