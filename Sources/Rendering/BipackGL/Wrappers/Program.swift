import BipackCore
import CGL

/// A fragment shader that is ready to run. It lives as long as its context.
struct Program {
    struct CompileError: Error, CustomStringConvertible {
        /// As the driver wrote it.
        let log: String

        var description: String { "a shader cannot be compiled: \(log)" }
    }

    /// An input from 0 to 1 over the area. In GLSL ES 1.00, `gl_FragCoord` may be too coarse for that.
    static let place = "bipack_place"

    private let gl: GLFunctions
    private let name: GLuint

    /// - Parameter version: What the source's `#version` says.
    init(_ source: String, version: String, gl: GLFunctions) throws(CompileError) {
        let input = version == "100" ? "attribute" : "in"
        let output = version == "100" ? "varying" : "out"
        let vertex = """
            #version \(version)
            \(input) vec2 corner;
            \(output) vec2 \(Self.place);
            void main() { \(Self.place) = 0.5 + 0.5 * corner; gl_Position = vec4(corner, 0.0, 1.0); }
            """
        self.gl = gl
        name = gl.createProgram()
        do {
            try attach(source, as: GL_FRAGMENT_SHADER)
            try attach(vertex, as: GL_VERTEX_SHADER)
            gl.bindAttribLocation(name, 0, "corner")
            gl.linkProgram(name)
            try Self.check(name, GL_LINK_STATUS, status: gl.getProgram, log: gl.getProgramLog)
        } catch {
            delete()
            throw error
        }
    }

    func delete() { gl.deleteProgram(name) }
    func use() { gl.useProgram(name) }

    /// - Parameter count: The components of each element.
    func set(_ uniform: String, to values: [Float], count: Int) {
        gl.uniformFloats[count - 1](gl.uniformLocation(name, uniform), GLsizei(values.count / count), values)
    }

    func set(_ uniform: String, to values: [Int32]) {
        gl.uniformIntegers[values.count - 1](gl.uniformLocation(name, uniform), 1, values)
    }

    func set(_ uniform: String, to texture: Texture, unit: Int) {
        gl.activeTexture(GLenum(GL_TEXTURE0) + GLenum(unit))
        gl.bindTexture(GLenum(GL_TEXTURE_2D), texture.name)
        set(uniform, to: [Int32(unit)])
    }

    private func attach(_ source: String, as kind: Int32) throws(CompileError) {
        let shader = gl.createShader(GLenum(kind))
        defer { gl.deleteShader(shader) }
        source.withCString { gl.shaderSource(shader, 1, [$0], nil) }
        gl.compileShader(shader)
        try Self.check(shader, GL_COMPILE_STATUS, status: gl.getShader, log: gl.getShaderLog)
        gl.attachShader(name, shader)
    }

    private static func check(
        _ name: GLuint, _ what: Int32, status: PFNGLGETSHADERIVPROC, log: PFNGLGETSHADERINFOLOGPROC
    )
        throws(CompileError)
    {
        var isDone = GLint()
        status(name, GLenum(what), &isDone)
        guard isDone == GL_FALSE else { return }
        var text = [GLchar](repeating: 0, count: 1 << 16)
        var length = GLsizei()
        log(name, GLsizei(text.count), &length, &text)
        throw CompileError(log: String(decoding: text.prefix(Int(length)).map(UInt8.init(bitPattern:)), as: UTF8.self))
    }
}
