import BipackCore
import CGL

/// The functions of EGL and OpenGL ES, found when they are first wanted. So a machine without them runs all else.
final class GLFunctions: Sendable {
    private static let loaded = Result { try GLFunctions() }

    static var shared: GLFunctions {
        get throws { try loaded.get() }
    }

    // Extensions, which a driver may lack.
    let queryDevices: PFNEGLQUERYDEVICESEXTPROC?
    let queryDeviceString: PFNEGLQUERYDEVICESTRINGEXTPROC?
    let getPlatformDisplay: PFNEGLGETPLATFORMDISPLAYEXTPROC?

    let initialize: PFNEGLINITIALIZEPROC
    let chooseConfig: PFNEGLCHOOSECONFIGPROC
    let createContext: PFNEGLCREATECONTEXTPROC
    let destroyContext: PFNEGLDESTROYCONTEXTPROC
    let makeCurrent: PFNEGLMAKECURRENTPROC

    let getError: PFNGLGETERRORPROC
    let getString: PFNGLGETSTRINGPROC
    let getInteger: PFNGLGETINTEGERVPROC
    let enable: PFNGLENABLEPROC
    let disable: PFNGLDISABLEPROC
    let flush: PFNGLFLUSHPROC
    let pixelStore: PFNGLPIXELSTOREIPROC

    let genTextures: PFNGLGENTEXTURESPROC
    let deleteTextures: PFNGLDELETETEXTURESPROC
    let activeTexture: PFNGLACTIVETEXTUREPROC
    let bindTexture: PFNGLBINDTEXTUREPROC
    let texStorage: PFNGLTEXSTORAGE2DPROC
    let texSubImage: PFNGLTEXSUBIMAGE2DPROC
    let texParameter: PFNGLTEXPARAMETERIPROC

    let genBuffers: PFNGLGENBUFFERSPROC
    let bindBuffer: PFNGLBINDBUFFERPROC
    let bufferData: PFNGLBUFFERDATAPROC
    let mapBuffer: PFNGLMAPBUFFERRANGEPROC
    let unmapBuffer: PFNGLUNMAPBUFFERPROC
    let vertexAttribPointer: PFNGLVERTEXATTRIBPOINTERPROC
    let enableVertexAttrib: PFNGLENABLEVERTEXATTRIBARRAYPROC

    let genFramebuffers: PFNGLGENFRAMEBUFFERSPROC
    let bindFramebuffer: PFNGLBINDFRAMEBUFFERPROC
    let framebufferTexture: PFNGLFRAMEBUFFERTEXTURE2DPROC
    let viewport: PFNGLVIEWPORTPROC
    let blendFunc: PFNGLBLENDFUNCPROC
    let drawArrays: PFNGLDRAWARRAYSPROC
    let readPixels: PFNGLREADPIXELSPROC

    let createShader: PFNGLCREATESHADERPROC
    let deleteShader: PFNGLDELETESHADERPROC
    let shaderSource: PFNGLSHADERSOURCEPROC
    let compileShader: PFNGLCOMPILESHADERPROC
    let getShader: PFNGLGETSHADERIVPROC
    let getShaderLog: PFNGLGETSHADERINFOLOGPROC
    let createProgram: PFNGLCREATEPROGRAMPROC
    let deleteProgram: PFNGLDELETEPROGRAMPROC
    let attachShader: PFNGLATTACHSHADERPROC
    let bindAttribLocation: PFNGLBINDATTRIBLOCATIONPROC
    let linkProgram: PFNGLLINKPROGRAMPROC
    let getProgram: PFNGLGETPROGRAMIVPROC
    let getProgramLog: PFNGLGETPROGRAMINFOLOGPROC
    let useProgram: PFNGLUSEPROGRAMPROC
    let uniformLocation: PFNGLGETUNIFORMLOCATIONPROC
    /// For one to four components.
    let uniformFloats: [PFNGLUNIFORM1FVPROC]
    let uniformIntegers: [PFNGLUNIFORM1IVPROC]

    private init() throws {
        let egl = DynamicLibrary("libEGL.so.1", bindsLazily: false)
        guard let address: PFNEGLGETPROCADDRESSPROC = egl?.function("eglGetProcAddress") else {
            throw Problem.withoutGL("libEGL.so.1 is not installed")
        }
        func optional<Function>(_ name: String) -> Function? {
            address(name).map { unsafeBitCast($0, to: Function.self) }
        }
        func find<Function>(_ name: String) throws -> Function {
            guard let function: Function = optional(name) else { throw Problem.withoutGL("the driver lacks \(name)") }
            return function
        }
        queryDevices = optional("eglQueryDevicesEXT")
        queryDeviceString = optional("eglQueryDeviceStringEXT")
        getPlatformDisplay = optional("eglGetPlatformDisplayEXT")
        initialize = try find("eglInitialize")
        chooseConfig = try find("eglChooseConfig")
        createContext = try find("eglCreateContext")
        destroyContext = try find("eglDestroyContext")
        makeCurrent = try find("eglMakeCurrent")
        getError = try find("glGetError")
        getString = try find("glGetString")
        getInteger = try find("glGetIntegerv")
        enable = try find("glEnable")
        disable = try find("glDisable")
        flush = try find("glFlush")
        pixelStore = try find("glPixelStorei")
        genTextures = try find("glGenTextures")
        deleteTextures = try find("glDeleteTextures")
        activeTexture = try find("glActiveTexture")
        bindTexture = try find("glBindTexture")
        texStorage = try find("glTexStorage2D")
        texSubImage = try find("glTexSubImage2D")
        texParameter = try find("glTexParameteri")
        genBuffers = try find("glGenBuffers")
        bindBuffer = try find("glBindBuffer")
        bufferData = try find("glBufferData")
        mapBuffer = try find("glMapBufferRange")
        unmapBuffer = try find("glUnmapBuffer")
        vertexAttribPointer = try find("glVertexAttribPointer")
        enableVertexAttrib = try find("glEnableVertexAttribArray")
        genFramebuffers = try find("glGenFramebuffers")
        bindFramebuffer = try find("glBindFramebuffer")
        framebufferTexture = try find("glFramebufferTexture2D")
        viewport = try find("glViewport")
        blendFunc = try find("glBlendFunc")
        drawArrays = try find("glDrawArrays")
        readPixels = try find("glReadPixels")
        createShader = try find("glCreateShader")
        deleteShader = try find("glDeleteShader")
        shaderSource = try find("glShaderSource")
        compileShader = try find("glCompileShader")
        getShader = try find("glGetShaderiv")
        getShaderLog = try find("glGetShaderInfoLog")
        createProgram = try find("glCreateProgram")
        deleteProgram = try find("glDeleteProgram")
        attachShader = try find("glAttachShader")
        bindAttribLocation = try find("glBindAttribLocation")
        linkProgram = try find("glLinkProgram")
        getProgram = try find("glGetProgramiv")
        getProgramLog = try find("glGetProgramInfoLog")
        useProgram = try find("glUseProgram")
        uniformLocation = try find("glGetUniformLocation")
        uniformFloats = try (1...4).map { try find("glUniform\($0)fv") }
        uniformIntegers = try (1...4).map { try find("glUniform\($0)iv") }
    }
}

extension Problem {
    static func withoutGL(_ cause: String) -> Problem {
        .failed(
            nil, "shaders and the gl renderer need OpenGL ES 3, and \(cause)",
            advice: "install a GPU driver, or Mesa (libegl1 libegl-mesa0 libgl1-mesa-dri), which needs no GPU")
    }
}
