import Foundation
import Testing

/// Ten bits and HDR from a file to a file, against the standards' formulas.
@Suite struct HDRTests {
    private static let renderers = ["cpu", "gl"]
    /// In BT.2020: shadow, middle grey, white, a highlight, skin, and a green outside BT.709.
    private static let nits: [Standard.RGB] = [
        [2, 2, 2], [26, 26, 26], [203, 203, 203], [800, 800, 800], [90, 60, 40], [20, 150, 20],
    ]
    private let space: Workspace

    init() throws { space = try Workspace() }

    private func makeChart(_ name: String, in kind: Standard) throws {
        try space.patches(name, Self.nits.map(kind.codes), tags: kind.tags)
    }

    /// The project's frames are charts one after another, each with some keys.
    private func master(_ layers: [String], options: String) throws -> [[Int]] {
        let placed = layers.enumerated().map { index, layers in
            #"{"type": "group", "canvas": [96, 16], "position": [\#(96 * index + 48), 8], "layers": [\#(layers)]}"#
        }
        try space.write(
            "p.json",
            #"{"width": \#(96 * layers.count), "height": 16, "duration": "1f", "layers": [\#(placed.joined(separator: ","))]}"#
        )
        try space.run("bipack render p.json --codec ffv1 \(options) -o out.mkv")
        return try space.patchCodes("out.mkv", count: 6 * layers.count)
    }

    private func chart(_ file: String = "a.mkv", _ keys: String = "") -> String {
        #"{"type": "video", "src": "\#(file)", \#(keys)}"#
    }

    @Test(arguments: Standard.allCases, renderers)
    func footageAndGraphicsHaveTheStandardsValues(kind: Standard, renderer: String) throws {
        let sdr: [Standard.RGB] = [
            [1, 1, 1], [0.2, 0.2, 0.2], [1, 0, 0], [0, 0.6, 1], [0.8, 0.6, 0.4], [0, 0, 0],
        ]
        try makeChart("a.mkv", in: kind)
        try makeChart("other.mkv", in: kind == .hlg ? .pq : .hlg)
        let row = sdr.flatMap { color in
            repeatElement([color.x, color.y, color.z].map { UInt8(255 * $0) }, count: 16).joined()
        }
        try space.ffmpeg(
            "-f rawvideo -pix_fmt rgb24 -s 96x16 -i - s.png", input: Data(repeatElement(row, count: 16).joined()))
        let layers = [
            chart(), chart("other.mkv"), #"{"type": "image", "src": "s.png"}"#, #"{"type": "color", "color": "red"}"#,
        ]
        let got = try master(layers, options: "--color-space source --renderer \(renderer)")
        let own = Self.nits.flatMap(kind.codes)
        expectNear(Array(got[..<6].joined()), own, within: renderer == "cpu" ? 0 : 1)
        expectNear(Array(got[6..<12].joined()), own, within: 2)
        expectNear(Array(got[12..<18].joined()), sdr.map(Standard.nits).flatMap(kind.codes), within: 1)
        expectNear(got[18], kind.codes(ofNits: Standard.nits(ofSDR: [1, 0, 0])), within: 1)
        expectNear([got[12][0]], [kind == .hlg ? 721 : 573], within: 1)
        let tags = try space.facts("out.mkv", "color_space,color_transfer,color_primaries")
        #expect(tags == ["bt2020nc", kind == .hlg ? "arib-std-b67" : "smpte2084", "bt2020"])
    }

    /// White at a quarter, grey at a half, opaque grey, nothing, and two glows that have no alpha.
    @Test(arguments: Standard.allCases, renderers)
    func aPremultipliedMatteEqualsAStraightOneAndKeepsItsGlow(kind: Standard, renderer: String) throws {
        let greys: [String: [UInt8]] = [
            "straight": [255, 128, 100, 0, 0, 0], "fill": [64, 64, 100, 0, 51, 102], "matte": [64, 128, 255, 0, 0, 0],
        ]
        for (name, patches) in greys {
            let row = patches.flatMap { repeatElement($0, count: 48) }
            try space.ffmpeg(
                "-f rawvideo -pix_fmt rgb24 -s 96x16 -i - \(name).png",
                input: Data(repeatElement(row, count: 16).joined()))
        }
        let layers = [("straight", false), ("fill", true)].map {
            #"{"type": "color", "color": "white"}, "#
                + #"{"type": "image", "src": "\#($0).png", "matte": {"src": "matte.png", "premultiplied": \#($1)}}"#
        }
        let got = try master(layers, options: "--color-space \(kind) --renderer \(renderer)").map { $0[0] }
        expectNear(Array(got[6..<10]), Array(got[..<4]), within: 1)
        let white = Double(got[3] - 64)
        expectNear(Array(got[10...]), [1.2, 1.4].map { 64 + Int(($0 * white).rounded()) }, within: 2)
    }

    @Test(arguments: Standard.allCases, renderers) func whatChangesNothingInSDRKeepsHighlightsAndGamut(
        kind: Standard, renderer: String
    ) throws {
        try makeChart("a.mkv", in: kind)
        try space.write(
            "same.cube", "LUT_3D_SIZE 2\n" + (0..<8).map { "\($0 & 1) \($0 >> 1 & 1) \($0 >> 2)\n" }.joined())
        try space.write("same.glsl", "vec4 effect(vec2 uv) { return getColor(uv); }")
        let effects = [
            #""type": "lut", "src": "same.cube""#, #""type": "shader", "src": "same.glsl""#,
            ##""type": "chromaKey", "method": "distance", "color": "#0000ff", "threshold": 0.1"##,
        ]
        let blends = [("multiply", "white"), ("screen", "black"), ("overlay", "#808080")].map {
            chart() + #", {"type": "color", "color": "\#($1)", "blendMode": "\#($0)"}"#
        }
        let halfGrey = #"{"type": "color", "color": "red", "effects": [{"type": "colorAdjust", "contrast": 0}]}, "#
        let onTop = halfGrey + chart("a.mkv", #""blendMode": "overlay""#)
        let layers = effects.map { chart("a.mkv", #""effects": [{\#($0)}]"#) } + blends + [onTop]
        let got = try master(layers, options: "--color-space \(kind) --renderer \(renderer)")
        for index in layers.indices {
            expectNear(Array(got[6 * index..<6 * index + 6].joined()), Self.nits.flatMap(kind.codes), within: 2)
        }
    }

    @Test(arguments: renderers)
    func exposureLooksAndKeysActOnLight(renderer: String) throws {
        try makeChart("a.mkv", in: .pq)
        let effects = [
            #""type": "colorAdjust", "exposure": -1"#, #""type": "look", "name": "tonal""#,
            ##""type": "chromaKey", "color": "#00ea3c""##,
        ]
        let got = try master(
            effects.map { chart("a.mkv", #""effects": [{\#($0)}]"#) },
            options: "--color-space pq --renderer \(renderer)")
        expectNear(Array(got[..<6].joined()), Self.nits.flatMap { Standard.pq.codes(ofNits: $0 / 2) }, within: 2)
        let highlight = Standard.pq.codes(ofNits: Self.nits[3])
        expectNear(got[9] + got[11].suffix(2), highlight + [512, 512], within: 2)
        expectNear(got[15] + got[17], highlight + [64, 512, 512], within: 2)
    }

    @Test(arguments: Standard.allCases)
    func theToneMapKeepsGreyAndWhiteAndFollowsExposure(kind: Standard) throws {
        try makeChart("a.mkv", in: kind)
        try space.patches("dim.mkv", Self.nits.map { kind.codes(ofNits: $0 / 4) }, tags: kind.tags)
        let darker = #""effects": [{"type": "colorAdjust", "exposure": -2}]"#
        let layers = [
            chart(), chart("dim.mkv"), chart("a.mkv", darker), chart() + #", {"type": "adjustment", \#(darker)}"#,
        ]
        let got = try master(layers, options: "--depth 10")
        expectNear(
            [got[1][0], got[2][0]], [pow(26.0 / 203, 1 / 2.4), 210.0 / 255].map { 64 + Int(876 * $0) }, within: 4)
        #expect(got[3][0] > got[2][0] + 100)
        expectNear(Array(got[12..<24].joined()), Array((got[6..<12] + got[6..<12]).joined()), within: 4)
        // Skin keeps the ratios of its channels, which the middle of the curve would otherwise flatten.
        try space.run("bipack frame a.mkv --color-space source -o a.png")
        let skin = try space.frames("a.png")[0][72, 8].map(Double.init)
        expectNear([pow(skin[2] / skin[0], 2.4)], [37.1 / 111.3], within: 0.015)
    }

    @Test(arguments: renderers)
    func tenBitsStayAndEightAreDithered(renderer: String) throws {
        let greys = (400..<406).map { [$0, 512, 512] }
        try space.patches("a.mkv", greys, tags: Workspace.bt709)
        try space.write("same.glsl", "vec4 effect(vec2 uv) { return getColor(uv); }")
        let keys = [
            #""opacity": 0.9999"#, #""zoom": 1.01"#,
            #""effects": [{"type": "blur", "radius": 1}, {"type": "shader", "src": "same.glsl"}]"#,
        ]
        let got = try master(keys.map { chart("a.mkv", $0) }, options: "--depth 10 --renderer \(renderer)")
        #expect(got == greys + greys + greys)
        try space.run("bipack render a.mkv --renderer \(renderer) --codec ffv1 -o out.mkv")
        let luma = try [UInt8](space.ffmpeg("-i out.mkv -frames:v 1 -f rawvideo -"))
        let means = (0..<6).map { patch in
            (0..<256).reduce(0.0) { $0 + Double(luma[$1 / 16 * 96 + 16 * patch + $1 % 16]) } / 256
        }
        expectNear(means, greys.map { Double($0[0]) / 4 }, within: 0.06)
    }

    /// Stripes of colour one row high, and two pixels wide, which 4:2:0 would mix.
    @Test(arguments: renderers, [("black", "yuv422p10le"), ("transparent", "yuva444p12le")])
    func proResHasAllItsChroma(renderer: String, form: (background: String, pixels: String)) throws {
        try space.ffmpeg(
            "-f lavfi -i 'color=s=64x48,format=rgb24,geq=r=200*mod(Y\\,2):g=90:b=200-200*mod(Y\\,2)' -frames:v 1 s.png")
        try space.sound("s.wav", "0.5*sin(2*PI*440*t)", seconds: 0.1)
        let layers = #"{"type": "image", "src": "s.png"}, {"type": "audio", "src": "s.wav"}"#
        try space.write("p.json", #"{"background": "\#(form.background)", "layers": [\#(layers)]}"#)
        try space.run("bipack render p.json --codec prores --renderer \(renderer) -o out.mov")
        let frame = try space.frames("out.mov")[0]
        expectNear(frame[30, 20] + frame[30, 21], [0, 90, 200, 200, 90, 0], within: 4)
        #expect(
            try space.facts("out.mov", "pix_fmt") + space.facts("out.mov", "codec_name", of: "a") == [
                form.pixels, "pcm_s24le",
            ])
    }

    @Test(arguments: [
        ("", "", ["1000", "400"]), (#", {"type": "text", "text": "a"}"#, "", ["1000", "0"]),
        ("", "--copy", ["1000", "400"]),
        (#", {"type": "adjustment", "effects": [{"type": "colorAdjust", "exposure": 1}]}"#, "", nil),
        ("", "--color-space hlg", nil),
    ])
    func masteringAndLightLevelsAreKeptWhileTrue(layer: String, options: String, levels: [String]?) throws {
        let display = "G(13250,34500)B(7500,3000)R(34000,16000)WP(15635,16450)L(10000000,50)"
        let hevc =
            "-vf scale=96:64 -c:v libx265 -x265-params 'log-level=none:master-display=\(display):max-cll=1000,400'"
        try space.patches("a.mp4", Self.nits.map(Standard.pq.codes), tags: Standard.pq.tags, codec: hevc)
        try space.write("p.json", #"{"colorSpace": "source", "layers": [\#(chart("a.mp4"))\#(layer)]}"#)
        let report = try space.report("render p.json --preset ultrafast \(options) -o out.mp4")
        #expect(try space.facts("out.mp4", "codec_tag_string,pix_fmt") == ["hvc1", "yuv420p10le"])
        #expect(report.frames.copied == (options == "--copy" ? 3 : 0))
        // The container and the stream each state them.
        for place in ["-show_streams", "-show_frames -read_intervals %+#1"] {
            let text = try space.run("ffprobe -v error \(place) out.mp4").text
            let found = text.matches(of: /max_(?:content|average)=(\d+)/).map { String($0.1) }
            #expect(found == levels ?? [], "\(place)")
            #expect(text.contains("green_y=34500/50000") == (levels != nil), "\(place)")
        }
    }

    @Test func theCacheTellsSpacesAndDepthsApart() throws {
        try makeChart("a.mkv", in: .hlg)
        let variants = ["", "--depth 10", "--color-space hlg", "--color-space pq", "--color-space hlg"]
        let cached = try variants.map {
            try space.report("render a.mkv --codec ffv1 --cache c \($0) -o out.mkv").frames.cached
        }
        #expect(cached == [0, 0, 0, 0, 3])
    }

    @Test func aPhotographThatIsHeldSmallKeepsItsHDR() throws {
        let white = Standard.pq.signal(ofNits: [800, 800, 800]).x
        try space.ffmpeg(
            "-f lavfi -i 'color=s=4x4,format=gbrp16le,geq=r=\(white * 65535):g=\(white * 65535):b=\(white * 65535),scale=2400:448' -frames:v 1 a.png"
        )
        try space.write("a.png", ImageFiles.png(space.read("a.png"), adding: "cICP", [9, 16, 0, 1]))
        let got = try master([#"{"type": "image", "src": "a.png", "fit": "cover"}"#], options: "--color-space pq")
        expectNear(got[2], Standard.pq.codes(ofNits: [800, 800, 800]), within: 1)
    }
}
