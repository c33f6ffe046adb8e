import BipackEffects
import BipackPlan

/// Everything that could be slow, each over the whole of 150 frames of 1080p, with its decoding.
func timeCorners(on runner: Runner) throws {
    let cues = (0..<5).map {
        "\($0 + 1)\n00:00:0\($0),000 --> 00:00:0\($0 + 1),000\nThis is caption number \($0 + 1)\n"
    }
    try runner.save(cues.joined(separator: "\n"), as: "captions.srt")
    printHeader("case", "frames a second")
    for (name, layers) in effectCorners + blendCorners + transitionCorners + otherCorners + [finishedPiece] {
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
    let card = #""scale": 0.6, "cornerRadius": 40, "effects": [{"type": "shadow", "radius": 24}]"#
    let keyed = { (effects: String) in [video("scene.mp4"), video("screen.mp4", #""effects": [\#(effects)]"#)] }
    return [
        ("a growing title with a shadow", [video("scene.mp4"), "{\(title), \(growing)}"]),
        ("a pan over 12 megapixels", [#"{"type": "image", "src": "photo.jpg", \#(pan)}"#]),
        ("a video with round corners and a shadow", [video("scene.mp4"), video("screen.mp4", card)]),
        ("a key with a border of 40 pixels", keyed(#"{"type": "chromaKey"}, {"type": "border", "width": 40}"#)),
        ("dots of 5 pixels", [video("scene.mp4", #""effects": [{"type": "pointillize", "radius": 5}]"#)]),
    ]
}

/// A keyed presenter with a look, over graded footage, with a lower third, captions and two stickers.
private var finishedPiece: Corner {
    let look = #"{"type": "look", "name": "chrome"}"#
    let presenter = #"{"type": "chromaKey", "choke": 1, "feather": 1}, \#(look), {"type": "shadow", "radius": 16}"#
    let bar = ##"{"type": "color", "color": "#102040e0", "size": [720, 120], "cornerRadius": 16}"##
    let name = #"{"type": "text", "text": "Today's presenter", "fontSize": 56}"#
    let sliding = #""position": {"from": [300, 820], "to": [460, 820]}, "fadeIn": 1, "effects": [{"type": "shadow"}]"#
    let sticker = { (x: Int) in
        #"{"type": "image", "src": "sticker.png", "position": [\#(x), 240], "rotation": {"from": 0, "to": 90}}"#
    }
    return (
        "a finished piece",
        [
            video("scene.mp4", #""effects": [\#(look)]"#), video("screen.mp4", #""effects": [\#(presenter)]"#),
            #"{"type": "group", "size": [720, 120], "layers": [\#(bar), \#(name)], \#(sliding)}"#,
            #"{"type": "subtitles", "src": "captions.srt"}"#, sticker(300), sticker(1620),
        ]
    )
}
