import Foundation
import Testing

struct ShaderTests {
    private let work: Workspace

    init() throws {
        work = try Workspace()
        try work.ffmpeg(
            "-f lavfi -i color=red:s=64x48,format=rgb24,geq=r='255*(1-floor(Y/24))':g='4*X':b=0 -frames:v 1 a.png")
    }

    private func project(_ layers: String) throws {
        try work.write("p.json", #"{"width": 64, "height": 48, "fps": 10, "duration": 2, "layers": [\#(layers)]}"#)
    }

    private func effect(_ code: String, uniforms: String = "{}", at time: Double = 0, renderer: String = "cpu") throws
        -> Workspace.Outcome
    {
        try work.write("wave.glsl", code)
        try project(
            #"{"type": "image", "src": "a.png", "effects": [{"type": "shader", "src": "wave.glsl", "uniforms": \#(uniforms)}]}"#
        )
        return try work.shell("bipack frame p.json --at \(time) --renderer \(renderer) -o out.png")
    }

    private func pixel(_ x: Int = 32, _ y: Int = 10) throws -> [Int] { try work.frames("out.png")[0][x, y] }

    @Test(arguments: ["cpu", "gl"])
    func anEffectKnowsItsPlaceItsTimeAndItsSize(renderer: String) throws {
        let code = """
            vec4 effect(vec2 uv) {
                if (uv.x > 0.5) return getColor(vec2(uv.x, 1.0 - uv.y));
                return uv.y < 0.5 ? vec4(time, progress, resolution.y / 255.0, 1.0) : vec4(1.0, 1.0, 0.0, 0.5);
            }
            """
        #expect(try effect(code, at: 0.5, renderer: renderer).status == 0)
        expectNear(try pixel(50, 40) + pixel(5, 40) + pixel(5, 5), [255, 200, 0, 128, 64, 48, 128, 128, 0])
    }

    @Test(arguments: ["cpu", "gl"])
    func aTransitionTakesAPictureAndAnimatedUniforms(renderer: String) throws {
        try work.write(
            "t.glsl",
            """
            uniform sampler2D map;
            uniform float green;
            vec4 transition(vec2 uv) {
                vec4 color = texture2D(map, uv).r > 0.5 ? getToColor(uv) : getFromColor(uv);
                return vec4(color.r * progress, green, color.b / ratio, 1.0);
            }
            """)
        let uniforms = #"{"map": "a.png", "green": {"from": 0, "to": 0.4}}"#
        try project(
            """
            {"type": "sequence", "layers": [{"type": "color", "color": "red", "duration": 1.5}, {"type": "color",
             "color": "blue", "duration": 1, "transition": {"type": "shader", "src": "t.glsl", "duration": 1, "uniforms": \(uniforms)}}]}
            """)
        try work.run("bipack frame p.json --at 1 --renderer \(renderer) -o out.png")
        expectNear(try pixel(9, 5) + pixel(9, 40), [0, 51, 191, 128, 51, 0])
    }

    @Test(arguments: [
        ("uniform vec3 c; // = vec3(0.2, .4, 6e-1)", "{}"),
        ("uniform highp vec3 c/* = vec3(0.2,0.4,0.6) */; // Why.", "{}"),
        ("uniform vec3 b, c; // = vec3(0.2, 0.4, 0.6); // Both.", "{}"),
        ("uniform vec3 b /*= vec3(1.)*/, c /* = vec3(0.2, 0.4, 0.6) */;", "{}"),
        ("uniform ivec3 n; // = ivec3(2)\nvec3 c = vec3(n) * vec3(0.1, 0.2, 0.3);", "{}"),
        (
            "uniform bool on; // = true\r\nuniform int n; // = 2 steps\r\nfloat a = on ? 0.1 : 0.0,\n b = a * float(n);\n#define c vec3(b, b + b, 0.6)",
            "{}"
        ),
        ("#if 0\nvec3 d = vec3(0.0);\n#else\nuniform vec3 c; // Größe\n#endif", ##"{"c": "#336699"}"##),
        ("uniform vec3 c; // = vec3(1.0)\nuniform float progress;", #"{"c": [0.2, 0.4, 0.6]}"#),
        ("uniform bool on;\nvec3 c = on ? vec3(0.2, 0.4, 0.6) : vec3(0.0);", #"{"on": true}"#),
        ("#extension GL_OES_standard_derivatives : enable\nconst vec3 smooth = vec3(0.2, 0.4, 0.6), c = smooth;", "{}"),
        ("#ifndef G\n#define G\nuniform float a; // = 0.2\nvec3 c = a * vec3(1, 2, 3);\n#endif", "{}"),
        ("float[3] w = float[3](0.2, 0.4, 0.6);\nvec3 c = vec3(w[0], w[1], w[2]);", "{}"),
        ("vec3 c = vec3(7 % 5, 4, round(5.9)) / 10.0;", "{}"),
        ("#version 300 es\nconst vec3 c = vec3(2u, 4, 6) / 10.0;", "{}"),
    ])
    func declarationsAreReadAsPeopleWriteThem(declarations: String, uniforms: String) throws {
        let outcome = try effect(
            "\u{FEFF}\(declarations)\nvec4 effect(vec2 uv) { return vec4(c, 1.0); }", uniforms: uniforms)
        try #require(outcome.status == 0, "\(outcome.errors)")
        expectNear(try pixel(), [51, 102, 153])
    }

    @Test(arguments: [
        ("/* One,\ntwo. */ float a = 1.0;\nvec4 effect(vec2 uv) { return nonsense; }", "{}", "wave.glsl:3: `nonsense'"),
        ("int a = 7 % 5;\n\n\nvec4 effect(vec2 uv) { return 1; }", "{}", "wave.glsl:4"),
        ("vec4 transition(vec2 uv) { return vec4(0.0); }", "{}", "defines vec4 effect(vec2 uv)"),
        ("\n/* Open", "{}", "wave.glsl:2: this comment"),
        ("uniform float a; // = 1.0 / 3.0", "{}", "wave.glsl:1: the default of a"),
        (
            "uniform float size;", #"{"sise": 1}"#,
            #"effects[0].uniforms.sise: is not a uniform of wave.glsl; did you mean "size""#
        ),
        ("uniform vec2 a;", #"{"a": [1, 2, 3]}"#, "uniforms.a: must be a list of 2"),
        ("uniform sampler2D a;", "{}", "uniforms.a: must be the name of a picture"),
        ("vec4 effect(vec2 uv) { return vec4(0.0); }", #"{"a": {"from": 1, "to": "red"}}"#, "cannot be animated"),
    ])
    func aMistakeIsNamed(code: String, uniforms: String, message: String) throws {
        let outcome = try effect(code, uniforms: uniforms)
        #expect(
            outcome.status == 2 && outcome.errors.contains(message) && outcome.errorLines.count == 1,
            "\(outcome.errors)")
    }

    @Test func aDiscardedPixelIsClear() throws {
        #expect(try effect("vec4 effect(vec2 uv) { if (uv.x > 0.5) discard; return getColor(uv); }").status == 0)
        try work.run("bipack render p.json --renderer gl --to 3f -o out.y4m")
        expectNear(try work.frames("out.y4m").flatMap { $0[50, 10] + $0[50, 40] }, Array(repeating: 0, count: 18))
    }

    @Test func glSaysItsDeviceAndWithoutOneAllElseWorks() throws {
        #expect(try effect("vec4 effect(vec2 uv) { return vec4(1.0); }", renderer: "gl").errors.contains("OpenGL ES 3"))
        let without = "__EGL_VENDOR_LIBRARY_FILENAMES=none bipack frame -o out.png"
        try work.run("\(without) a.png")
        for words in ["a.png --renderer gl", "p.json"] {
            let outcome = try work.shell("\(without) \(words)")
            #expect(outcome.status == 1 && outcome.errors.contains("need OpenGL ES 3"), "\(outcome.errors)")
        }
        #expect(try !work.run("ldd $(command -v bipack)").text.contains("libEGL"))
    }

    @Test func aGLExportHasEveryFrameInItsPlace() throws {
        try work.numbered("n.mp4", frames: 12)
        try project(#"{"type": "video", "src": "n.mp4", "speed": 0.2, "opacity": 0.9, "duration": 2}"#)
        try work.run("bipack render p.json --renderer gl -o gl.mp4 && bipack render p.json -o cpu.mp4")
        #expect(try work.numbers("gl.mp4") == work.numbers("cpu.mp4"))
    }

    @Test(arguments: ["h264_nvenc", "h264_vaapi", "h264_qsv"])
    func aHardwareEncoderWorksOrSaysWhatIsMissing(codec: String) throws {
        try work.numbered("n.mp4", frames: 3)
        let outcome = try work.shell("bipack render n.mp4 --scale 4 --codec \(codec) -o out.mp4")
        guard outcome.status != 0 else { return #expect(try work.numbers("out.mp4") == [0, 1, 2]) }
        #expect(outcome.errorLines.count == 1 && !work.files.contains("out.mp4"), "\(outcome.errors)")
        #expect(outcome.errors.contains("device") || outcome.errors.contains("is not a video codec"))
    }
}
