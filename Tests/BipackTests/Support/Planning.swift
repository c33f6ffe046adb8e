import BipackCPU
import BipackCore
import BipackPlan
import BipackProject

/// Files that exist only as facts.
struct ImaginaryFiles: SourceInspector {
    static func video(_ width: Int, _ height: Int, frames: Int, fps: Rational = 30, kind: PictureFacts.Kind = .video)
        -> PictureFacts
    {
        let size = PixelSize(width, height)
        let times = FrameTimes(count: frames, rate: FrameRate(fps))
        return PictureFacts(
            kind: kind, pixels: size, size: size, format: kind == .video ? .video : .rgba, frames: times)
    }

    static func sound(seconds: Rational) -> SoundFacts {
        SoundFacts(start: 0, end: seconds, sampleRate: 48_000, channels: 2)
    }

    let files = [
        "a.mp4": MediaFacts(picture: video(160, 90, frames: 60), sound: sound(seconds: 2)),
        "film.mp4": MediaFacts(picture: video(320, 240, frames: 24, fps: 24)),
        "s.png": MediaFacts(picture: video(40, 20, frames: 1, kind: .still)),
        "a.gif": MediaFacts(picture: video(40, 20, frames: 3, fps: 10, kind: .animatedImage)),
        "run/07.png": MediaFacts(picture: video(40, 20, frames: 1, kind: .still)),
        "run/08.png": MediaFacts(), "run/09.png": MediaFacts(), "run/7.png": MediaFacts(), "run/9.png": MediaFacts(),
        "m.wav": MediaFacts(sound: sound(seconds: 10)),
    ]

    let warnings = Warnings()
    var moreTexts: [String: String] = [:]

    func contents(of file: String) throws -> [UInt8] {
        let texts = [
            "a.srt": "1\n00:00:00,500 --> 00:00:01,000\nHello\n\n2\n00:00:00,800 --> 00:00:01,500\n<i>World</i>\n",
            "a.glsl": "vec4 effect(vec2 uv) { return getColor(uv); }",
            "invert.cube": "LUT_1D_SIZE 2\n1 1 1\n0 0 0\n",
        ]
        guard let text = moreTexts[file] ?? texts[file] else { throw Problem.invalid(file, "no such file") }
        return Array(text.utf8)
    }

    func entries(ofFolder folder: String) -> [String] { files.keys.filter { $0.folder == folder }.map(\.fileName) }
    func expect(_ files: [String]) {}
    func measurer(for text: TextBlock) -> any TextMeasurer { EvenLetters() }
    func script(in file: String) -> SubtitleScript { SubtitleScript(events: [], fonts: []) { _ in nil } }

    func facts(of file: String) throws -> MediaFacts {
        guard let facts = files[file] else { throw Problem.invalid(file, "no such file") }
        return facts
    }

    /// `a.mp4` is a green screen, and all else is grey. `a.gif` has a transparent corner.
    func sampledFrames(of file: String, in space: ColorSpace) throws -> [SampledFrame] {
        let color: Components = file == "a.mp4" ? [0, 0.8, 0.2] : [0.5, 0.5, 0.5]
        let corner = file == "a.gif" ? nil : color
        return [SampledFrame(size: PixelSize(4, 4), colors: [corner] + Array(repeating: color, count: 15))]
    }
}

/// One line, in which each letter is 2 by 10 pixels.
struct EvenLetters: TextMeasurer {
    func metrics(of block: TextBlock) -> TextMetrics {
        TextMetrics(size: Size(2 * Double(block.text.count), 10), fontSize: block.fontSize)
    }

    func clusters(of block: TextBlock) -> [TextCluster] {
        block.text.indices.enumerated().map { place, index in
            let box = Rect(origin: Point(2 * Double(place), 0), size: Size(2, 10))
            return TextCluster(offset: block.text[..<index].utf8.count, line: 0, box: box, ink: box)
        }
    }
}

func prepared(_ text: String, scale: Double = 1, files: ImaginaryFiles = ImaginaryFiles()) throws -> Timeline {
    var problems = Problems()
    let project = Project(try JSON(parsing: text), problems: &problems)
    var overrides = Overrides()
    overrides.scale = scale
    let timeline = problems.attempt { try project.prepare(overrides: overrides, with: files) }
    guard let timeline, problems.all.isEmpty else { throw problems }
    return timeline
}

/// Layers on a canvas of 160×90 that lasts two seconds at 30 frames a second.
func staged(_ layers: String) throws -> Timeline {
    try prepared(#"{"width": 160, "height": 90, "fps": 30, "duration": 2, "layers": [\#(layers)]}"#)
}

/// An effect with no more parameters than it must have.
func usualEffect(_ name: String) -> String {
    let needed = [
        "chromaKey": ##""color": "#14be32""##, "look": #""name": "instant""#, "lut": #""src": "invert.cube""#,
        "shader": #""src": "a.glsl""#, "curves": #""master": [[0.3, 0.4]], "blue": [[0, 0.1], [1, 0.9]]"#,
        "colorAdjust": #""contrast": 0.9, "temperature": 0.2, "exposure": -0.3, "shadows": 0.4"#,
    ]
    return #"{"type": "\#(name)", \#(needed[name] ?? "")}"#
}

func problems(_ work: () throws -> Any) -> [String] {
    do {
        _ = try work()
        return []
    } catch {
        return Problems(error).all.map(\.description)
    }
}

extension Timeline {
    /// The layers of a frame's plan as text.
    func layers(at frame: Int) -> [String] { plan(ofFrame: frame).root.layers.map(\.description) }

    /// The frame of its file that the top layer shows in each frame, or −1 where there is no layer.
    var shownFrames: [Int] {
        (0..<frameCount).map { plan(ofFrame: $0).root.layers.last?.sourceFrames.first?.index ?? -1 }
    }

    /// A frame in which every source is four quadrants: red and green above, blue and white below.
    func drawn(at frame: Int = 0, as format: FrameFormat = .rgb) throws -> Picture {
        let plan = plan(ofFrame: frame)
        return try CPURenderer(output: format, threads: 1).render(plan, pictures: Self.pictures(for: plan))
    }

    static func pictures(for plan: FramePlan) -> [SourceFrame: Picture] {
        Dictionary(uniqueKeysWithValues: plan.sourceFrames.map { ($0, quadrants) })
    }

    private static let quadrants = Picture(40, 20) { x, y in
        [[255, 0, 0], [0, 255, 0], [0, 0, 255], [255, 255, 255]][x / 20 + y / 10 * 2]
    }
}
