import BipackCore
import CGL

/// The GL device: the first GPU that works, or else a software driver. It needs no display.
package final class Device: @unchecked Sendable {
    private static let chosen = Result { try choose(GLFunctions.shared) }

    package static var shared: Device {
        get throws { try chosen.get() }
    }

    /// The driver's name and version.
    package private(set) var name = ""
    /// The longest side of a texture.
    private(set) var longestSide = 0
    private(set) var blendsAndFiltersFloats = false
    let gl: GLFunctions
    private let display: EGLDisplay
    private var config: EGLConfig?

    private static func choose(_ gl: GLFunctions) throws -> Device {
        var devices = [EGLDeviceEXT?](repeating: nil, count: 32)
        var count = EGLint(0)
        _ = gl.queryDevices?(EGLint(devices.count), &devices, &count)
        let isSoftware = { (device: EGLDeviceEXT?) in
            gl.queryDeviceString?(device, EGL_EXTENSIONS).map { String(cString: $0).contains("device_software") }
                == true
        }
        let found = devices.prefix(Int(count))
        let ranked = found.filter { !isSoftware($0) } + found.filter(isSoftware)
        let ways = ranked.map { (EGL_PLATFORM_DEVICE_EXT, $0) } + [(EGL_PLATFORM_SURFACELESS_MESA, nil)]
        for (platform, native) in ways {
            guard let display = gl.getPlatformDisplay?(EGLenum(platform), native, nil) else { continue }
            if let device = Device(display, gl: gl) { return device }
        }
        throw Problem.withoutGL("no device here has it")
    }

    private init?(_ display: EGLDisplay, gl: GLFunctions) {
        self.display = display
        self.gl = gl
        let wanted = [EGL_SURFACE_TYPE, 0, EGL_RENDERABLE_TYPE, EGL_OPENGL_ES3_BIT, EGL_NONE]
        var count: EGLint = 0
        guard gl.initialize(display, nil, nil) != 0, gl.chooseConfig(display, wanted, &config, 1, &count) != 0,
            count > 0, let context = newContext()
        else { return nil }
        defer { destroy(context) }
        guard makeCurrent(context) else { return nil }
        defer { makeCurrent(nil) }
        let text = { gl.getString(GLenum($0 as Int32)).map { String(cString: $0) } ?? "" }
        // Drawing into floats is part of ES 3.2, and an extension before that.
        guard text(GL_VERSION).contains("ES 3.2") || text(GL_EXTENSIONS).contains("GL_EXT_color_buffer_float") else {
            return nil
        }
        var side: GLint = 0
        gl.getInteger(GLenum(GL_MAX_TEXTURE_SIZE), &side)
        name = "\(text(GL_RENDERER)), \(text(GL_VERSION))"
        longestSide = Int(side)
        blendsAndFiltersFloats = ["GL_EXT_float_blend", "GL_OES_texture_float_linear"].allSatisfy(
            text(GL_EXTENSIONS).contains)
    }

    func newContext() -> EGLContext? {
        gl.createContext(display, config, nil, [EGL_CONTEXT_CLIENT_VERSION, 3, EGL_NONE])
    }

    /// Frees all that was made in it.
    func destroy(_ context: EGLContext) { _ = gl.destroyContext(display, context) }

    @discardableResult
    func makeCurrent(_ context: EGLContext?) -> Bool { gl.makeCurrent(display, nil, nil, context) != 0 }
}
