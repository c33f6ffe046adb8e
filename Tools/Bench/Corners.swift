import BipackEffects
import BipackPlan

/// Everything that could be slow, each over the whole of 150 frames of 1080p, with its decoding.
func timeCorners(on runner: Runner) throws {
    printHeader("case", "frames a second")
    for (name, layers) in effectCorners + blendCorners + transitionCorners + otherCorners {
        let keys = #""width": 1920, "height": 1080, "fps": 30, "duration": 5, "#
        printRow(name, (150 / (try runner.run(runner.rendering("corner", layers: layers, keys: keys)).seconds)).whole)
    }

}

private let examples = "../../../Examples/"

private typealias Corner = (name: String, layers: [String])

private var effectCorners: [Corner] {
    let needed = [
        "look": #", "name": "chrome""#, "curves": #", "master": [[0.25, 0.2], [0.75, 0.8]]"#,
        "colorAdjust": #", "exposure": 0.3, "shadows": 0.3, "saturation": 1.2"#, "lut": #", "src": "look.cube""#,
        "shader": #", "src": "\#(examples)ripple.glsl""#,
    ]
    return effectCatalogue.map(\.name).map { name in
        let effects = #""effects": [{"type": "\#(name)"\#(needed[name] ?? "")}]"#
        // These show only what lies around the picture, or behind it.
        let isOnTop = ["chromaKey", "shadow", "border"].contains(name)
        let onTop = [video("scene.mp4"), video("screen.mp4", effects, #""scale": 0.9"#)]
        return (name, isOnTop ? onTop : [video("scene.mp4", effects)])
    }
}

private var blendCorners: [Corner] {
    BlendMode.allCases.filter { $0 != .plus }.map { mode in
        ("blend: \(mode)", [video("scene.mp4"), video("screen.mp4", #""blendMode": "\#(mode)", "opacity": 0.9"#)])
    }
}

private var transitionCorners: [Corner] {
    transitionCatalogue.map(\.name).map { name in
        let file = name == "shader" ? #", "src": "\#(examples)blinds.glsl""# : ""
        let second = video("screen.mp4", #""transition": {"type": "\#(name)", "duration": 5\#(file)}"#)
        return ("transition: \(name)", [#"{"type": "sequence", "layers": [\#(video("scene.mp4")), \#(second)]}"#])
    }
}

private var otherCorners: [Corner] {
    let title = #""type": "text", "text": "The quick brown fox\njumps over the lazy dog", "fontSize": "14%""#
    let growing = #""stroke": {}, "effects": [{"type": "shadow"}], "scale": {"from": 0.5, "to": 1}"#
    let pan = #""fit": "cover", "zoom": {"from": 1.05, "to": 1.15}, "focus": {"from": [0.4, 0.4], "to": [0.6, 0.6]}"#
    let polished = #"{"type": "chromaKey", "choke": 1, "feather": 2}, {"type": "border"}, {"type": "shadow"}"#
    return [
        ("a growing title with a shadow", [video("scene.mp4"), "{\(title), \(growing)}"]),
        ("a pan over 12 megapixels", [#"{"type": "image", "src": "photo.jpg", \#(pan)}"#]),
        ("a rotating video", [video("scene.mp4", #""rotation": {"from": 1, "to": 20}"#)]),
        (
            "a softened key with a border and a shadow",
            [video("scene.mp4"), video("screen.mp4", #""effects": [\#(polished)]"#)]
        ),
    ]
}
