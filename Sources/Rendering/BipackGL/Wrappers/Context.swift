import BipackCore
import CGL

/// One renderer's textures and programs. Any thread may use it, but only one at a time.
final class Context {
    enum Blending {
        case replace, over, add
    }

    /// More than any one project has. Past it they are all compiled anew, as they are needed.
    private static let mostPrograms = 512

    let gl: GLFunctions
    let textures: TexturePool
    private(set) var programs: [String: Program] = [:]
    private(set) var passCount = 0
    /// Whether pictures are to keep more than 8 bits. Halves lose up to half a 10-bit step in every pass.
    var isDeep = false
    private let device: Device
    private let handle: EGLContext

    init() throws {
        device = try Device.shared
        gl = device.gl
        guard let handle = device.newContext() else { throw Problem.withoutGL("\(device.name) gives no context") }
        self.handle = handle
        textures = TexturePool(gl)
        try use(prepare)
    }

    deinit { device.destroy(handle) }

    /// Makes the context current for some work. GL reports its own errors late, so they are thrown after the work.
    ///
    /// - Parameter onFailure: Drops what the work has cached, since GL may have left it unfinished.
    func use<Value>(_ work: () throws -> Value, onFailure: () -> Void = {}) throws -> Value {
        guard device.makeCurrent(handle) else { throw Problem.failed(nil, "\(device.name) has been lost") }
        defer { device.makeCurrent(nil) }
        let result = Result(catching: work)
        // Reading the error also clears it, so that it is not blamed on the next work.
        let code = gl.getError()
        if code != GL_NO_ERROR {
            onFailure()
        }
        let value = try result.get()
        guard code == GL_NO_ERROR else {
            let cause = code == GL_OUT_OF_MEMORY ? "is out of memory" : "failed with error \(code)"
            throw Problem.failed(nil, "\(device.name) \(cause)", advice: "use the cpu renderer")
        }
        return value
    }

    /// Its samples are not yet set.
    func texture(_ size: PixelSize, _ format: Texture.Format) throws -> Texture {
        guard max(size.width, size.height) <= device.longestSide else {
            throw Problem.failed(
                nil, "a picture of \(size) is past the GL device's limit of \(device.longestSide) pixels a side",
                advice: "make it smaller, or use the cpu renderer")
        }
        return textures.take(
            Texture.Kind(size: size, format: format, isPrecise: isDeep && device.blendsAndFiltersFloats))
    }

    /// Compiles it unless it is known by that key.
    func program(_ key: String, compile: () throws -> Program) throws -> Program {
        if let known = programs[key] { return known }
        if programs.count >= Self.mostPrograms {
            for program in programs.values {
                program.delete()
            }
            programs = [:]
        }
        let program = try compile()
        programs[key] = program
        return program
    }

    /// Runs the program that is in use for each pixel of an area.
    func draw(into texture: Texture, area: PixelRect, blending: Blending = .replace) {
        attach(texture)
        gl.viewport(GLint(area.x), GLint(area.y), GLsizei(area.size.width), GLsizei(area.size.height))
        (blending == .replace ? gl.disable : gl.enable)(GLenum(GL_BLEND))
        gl.blendFunc(GLenum(GL_ONE), GLenum(blending == .over ? GL_ONE_MINUS_SRC_ALPHA : GL_ONE))
        gl.drawArrays(GLenum(GL_TRIANGLES), 0, 3)
        passCount += 1
    }

    func attach(_ texture: Texture) {
        gl.framebufferTexture(
            GLenum(GL_FRAMEBUFFER), GLenum(GL_COLOR_ATTACHMENT0), GLenum(GL_TEXTURE_2D), texture.name, 0)
    }

    /// One framebuffer and one triangle, which covers any viewport, serve every pass.
    private func prepare() {
        var framebuffer = GLuint()
        var vertices = GLuint()
        gl.genFramebuffers(1, &framebuffer)
        gl.bindFramebuffer(GLenum(GL_FRAMEBUFFER), framebuffer)
        gl.genBuffers(1, &vertices)
        gl.bindBuffer(GLenum(GL_ARRAY_BUFFER), vertices)
        let corners: [Float] = [-1, -1, 3, -1, -1, 3]
        gl.bufferData(GLenum(GL_ARRAY_BUFFER), 4 * corners.count, corners, GLenum(GL_STATIC_DRAW))
        gl.vertexAttribPointer(0, 2, GLenum(GL_FLOAT), GLboolean(GL_FALSE), 0, nil)
        gl.enableVertexAttrib(0)
        gl.disable(GLenum(GL_DITHER))
        gl.pixelStore(GLenum(GL_UNPACK_ALIGNMENT), 1)
    }
}
