import BipackCore
import BipackProject

/// Makes projects whose layers depend on time in every way that there is. Their files are `ImaginaryFiles`.
struct RandomTimeline {
    private(set) var random: Seeded
    private var ids: [String] = []
    private var count = 0
    /// Captions that follow a file lose the words that a trim cuts, and so show other pages.
    private let hasFollowingCaptions: Bool

    init(seed: Int, hasFollowingCaptions: Bool = false) {
        random = Seeded(seed)
        self.hasFollowingCaptions = hasFollowingCaptions
    }

    /// Some seeds first give a project that is wrong, such as one whose times make a circle.
    mutating func project(onlySequence: Bool = false) -> (json: JSON, timeline: Timeline) {
        while true {
            ids = []
            var json: JSON = ["width": JSON(160), "height": JSON(90), "fps": pick("30", "24", "\"30000/1001\"")]
            json["layers"] = onlySequence ? [sequenceThatEndsInAPicture()] : layers(depth: 0)
            json["duration"] = onlySequence ? nil : maybe(5, "2.5", #"{"of": "\#(someID())"}"#)
            json["chapters"] =
                onlySequence
                ? nil : maybe(3, #"[{"title": "A", "start": "\#(someID()).end-0.2"}, {"title": "B", "start": 0.5}]"#)
            if let timeline = try? prepared(json.description), timeline.hasDuration,
                (20...240).contains(timeline.frameCount)
            {
                return (json, timeline)
            }
        }
    }

    /// Many clips, most of which no edit touches, in a sequence and beside it.
    mutating func longProject() -> (json: JSON, timeline: Timeline) {
        while true {
            ids = []
            let clips = (0..<14).map { _ in plainClip(inSequence: true) }
            let sequence: JSON = ["type": "sequence", "layers": .array(clips)]
            let others = (0..<6).map { _ in plainClip(inSequence: false) } + [layer(depth: 2, inSequence: false)]
            let json: JSON = [
                "width": JSON(160), "height": JSON(90), "fps": JSON(30), "layers": .array([sequence] + others),
            ]
            if let timeline = try? prepared(json.description), timeline.frameCount < 400 { return (json, timeline) }
        }
    }

    private mutating func plainClip(inSequence: Bool) -> JSON {
        count += 1
        ids.append("n\(count)")
        var clip: JSON = ["type": "video", "src": "a.mp4", "id": .string("n\(count)"), "sourceStart": JSON(0.5)]
        clip["duration"] = pick("0.4", "0.5", "0.61")
        clip["transition"] = inSequence ? maybe(3, #"{"type": "dissolve", "duration": 0.1}"#) : nil
        clip["start"] = inSequence ? nil : JSON(random.int(0...8))
        return clip
    }

    private mutating func sequenceThatEndsInAPicture() -> JSON {
        let last: JSON = ["type": "color", "color": "teal", "duration": JSON(1)]
        return ["type": "sequence", "layers": .array((layers(depth: 1, inSequence: true).elements ?? []) + [last])]
    }

    private mutating func layers(depth: Int, inSequence: Bool = false) -> JSON {
        var layers = (0..<random.int(depth == 0 ? 2...5 : 1...4)).map { _ in layer(depth: depth, inSequence: inSequence)
        }
        let pictures = layers.indices.filter { !["audio", "subtitles"].contains(layers[$0]["type"]?.string) }
        if !inSequence, pictures.count > 1, random.int(0...4) == 0 {
            layers[pictures[0]]["matte"] = ["layer": layers[pictures[1]]["id"] ?? .null]
        }
        return .array(layers)
    }

    private mutating func layer(depth: Int, inSequence: Bool) -> JSON {
        var layer = content(depth: depth)
        let type = layer["type"]?.string
        if inSequence {
            layer["duration"] = layer["sourceEnd"] == nil || layer["loop"] != nil ? pick("1", "1.3", "\"40f\"") : nil
            layer["transition"] = maybe(
                2, #"{"type": "dissolve"}"#, #"{"type": "wipe", "duration": 0.3, "easing": "ease"}"#)
            layer["start"] = layer["transition"] == nil ? maybe(4, "0.2") : nil
        } else {
            layer["start"] = maybe(
                1, "0.5", "0.11", "\"7f\"", "\"end-1\"", #""\#(someID()).end-0.4""#, #""\#(someID()).start+0.3""#)
            let key = random.pick(["duration", "end"])
            layer[key] =
                key == "end"
                ? maybe(2, "2", "\"end\"", "\"end-0.3\"", #""\#(someID()).end""#) : maybe(1, "1", "2.2", "3")
        }
        layer["fadeIn"] = maybe(3, "0.6", "\"30%\"")
        layer["fadeOut"] = maybe(3, "0.7", "\"50%\"")
        if type != "audio" { addPictureKeys(to: &layer) }
        if ["video", "audio", "group", "sequence"].contains(type) { addSoundKeys(to: &layer) }
        count += 1
        ids.append("n\(count)")
        layer["id"] = .string("n\(count)")
        return layer
    }

    private mutating func content(depth: Int) -> JSON {
        switch random.int(0...(depth < 2 ? 11 : 8)) {
        case 0...3: return clip(type: "video", random.pick(["a.mp4", "a.mp4", "film.mp4"]))
        case 4: return clip(type: "audio", "m.wav")
        case 5: return pick(#"{"type": "image", "src": "a.gif"}"#, #"{"type": "image", "src": "s.png"}"#)
        case 6:
            return pick(
                #"{"type": "text", "text": "One two three", "reveal": {"stagger": "20%"}}"#,
                #"{"type": "text", "text": "Hi"}"#)
        case 7:
            return pick(
                #"{"type": "color", "color": "red", "size": [50, 40]}"#,
                #"{"type": "color", "color": {"from": "red", "to": "blue"}, "size": [9, 9]}"#)
        case 8: return captions()
        default:
            let type = random.pick(["group", "sequence"])
            var group: JSON = [
                "type": .string(type), "layers": layers(depth: depth + 1, inSequence: type == "sequence"),
            ]
            group["defaults"] = maybe(4, #"{"fadeIn": 0.4}"#, #"{"transition": {"type": "dissolve", "duration": 0.2}}"#)
            return group
        }
    }

    private mutating func captions() -> JSON {
        var layer: JSON = ["type": "subtitles", "src": "a.srt"]
        layer["follow"] = hasFollowingCaptions ? maybe(1, "\"a.mp4\"") : nil
        layer["highlight"] = maybe(2, "true")
        layer["reveal"] = maybe(3, #"{"by": "letter"}"#)
        layer["burn"] = maybe(4, "false")
        return layer
    }

    private mutating func clip(type: JSON, _ file: String) -> JSON {
        var clip: JSON = ["type": type, "src": .string(file)]
        clip["sourceStart"] = maybe(1, "0.1", "0.237")
        clip["sourceEnd"] = maybe(1, "0.9", "0.977")
        clip["speed"] = maybe(
            2, "0.5", "1.25", "0", #"{"from": 2, "to": 0.3, "duration": 0.8, "easing": "easeOut"}"#,
            #"{"keyframes": [{"time": 0, "value": 0.4}, {"time": "60%", "value": 1.5}]}"#)
        clip["loop"] = maybe(4, "true")
        clip["reverse"] = maybe(4, "true")
        clip["loudness"] = maybe(5, "-20")
        clip["matte"] = type == "video" ? maybe(7, #"{"src": "film.mp4"}"#) : nil
        return clip
    }

    private mutating func addPictureKeys(to layer: inout JSON) {
        layer["opacity"] = random.int(0...3) == 0 ? animation("0.2", "0.9") : nil
        layer["position"] = random.int(0...4) == 0 ? animation("[20, 20]", "[100, 60]") : nil
        layer["motionBlur"] = maybe(9, "180")
        layer["effects"] = maybe(
            5, #"[{"type": "grain"}]"#, #"[{"type": "invert", "start": 0.3, "duration": "40%"}]"#,
            #"[{"type": "shader", "src": "a.glsl"}]"#, #"[{"type": "blur", "radius": \#(animation("1", "5"))}]"#)
    }

    private mutating func addSoundKeys(to layer: inout JSON) {
        layer["volume"] = random.int(0...3) == 0 ? animation("0.2", "1.5") : maybe(4, "0.5")
        layer["pan"] = random.int(0...7) == 0 ? animation("-1", "1") : nil
        layer["audioEffects"] = maybe(6, #"[{"type": "compressor"}]"#)
        layer["duck"] = maybe(6, "0.3", #"{"gain": 0.2, "under": ["\#(someID())"]}"#)
    }

    private mutating func animation(_ from: String, _ to: String) -> JSON {
        let easing = random.pick(["linear", "easeInOut", "spring", "bounce", "hold"])
        return pick(
            #"{"from": \#(from), "to": \#(to), "easing": "\#(easing)"}"#,
            #"{"from": \#(from), "to": \#(to), "start": 0.2, "duration": 0.35, "repeat": "pingPong"}"#,
            #"{"keyframes": [{"time": "10%", "value": \#(from), "easing": "\#(easing)"}, {"time": "end-0.1", "value": \#(to)}]}"#
        )
    }

    private mutating func someID() -> String { ids.isEmpty ? "none" : random.pick(ids) }

    private mutating func pick(_ texts: String...) -> JSON { JSON(typed: random.pick(texts)) }

    /// One of them, or `odds` times as often nothing.
    private mutating func maybe(_ odds: Int, _ texts: String...) -> JSON? {
        random.int(0...odds) == 0 ? JSON(typed: random.pick(texts)) : nil
    }
}
