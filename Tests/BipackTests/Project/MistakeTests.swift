import BipackProject
import Testing

@Suite struct MistakeTests {
    @Test(arguments: [
        (
            #""type": "color", "color": "red", "opacty": 1"#,
            #"layers[0].opacty: is not a key of a color layer; did you mean "opacity"?"#
        ),
        (
            #""type": "color", "color": "red", "opacity": 2"#,
            "layers[0].opacity: 2 is not valid; allowed: a number from 0 to 1"
        ),
        (#""type": "color", "color": "bleu""#, #"layers[0].color: "bleu" is not valid; did you mean "blue"?"#),
        (
            #""type": "color", "colour": "red""#,
            #"layers[0].colour: is not a key of a color layer; did you mean "color"?"#
        ),
        (#""type": "Video""#, #"layers[0].type: "Video" is not valid; did you mean "video"?"#),
        (#""src": "a.mp4""#, "layers[0].type: is missing"),
        (#""type": "video""#, "layers[0].src: is missing"),
        (#""type": "video", "src": "gone.mp4""#, "layers[0].src: gone.mp4: no such file"),
        (#""type": "video", "src": "m.wav""#, "layers[0].src: m.wav: has no picture; use an audio layer"),
        (#""type": "video", "src": "s.png""#, "layers[0].src: s.png: is a still picture; use an image layer"),
        (#""type": "image", "src": "a.mp4""#, "layers[0].src: a.mp4: is a video; use a video layer"),
        (#""type": "audio", "src": "film.mp4""#, "layers[0].src: film.mp4: has no sound"),
        (#""type": "audio", "src": "m.wav", "opacity": 1"#, "layers[0].opacity: is not a key of an audio layer"),
        (
            #""type": "video", "src": "a.mp4", "start": -1"#,
            "layers[0].start: -1 is not valid; allowed: a time from 0 to 24 hours"
        ),
        (#""type": "video", "src": "a.mp4", "start": 1e300"#, "layers[0].start: 1e300 is not valid"),
        (#""type": "video", "src": "a.mp4", "start": "1:75""#, #"layers[0].start: "1:75" is not valid"#),
        (
            #""type": "video", "src": "a.mp4", "start": "9999999f""#,
            "layers[0].start: 333333.3 s is past the limit of 24 hours"
        ),
        (#""type": "video", "src": "a.mp4", "start": 1, "end": 0.5"#, "layers[0].end: 0.5 s is before its start, 1 s"),
        (#""type": "video", "src": "a.mp4", "duration": 1, "end": 1"#, "layers[0].end: is given as well as duration"),
        (#""type": "video", "src": "a.mp4", "sourceStart": 5"#, "layers[0].sourceStart: 5 s is past the end of a.mp4"),
        (
            #""type": "video", "src": "a.mp4", "sourceStart": 1, "sourceEnd": 1"#,
            "layers[0].sourceEnd: 1 s is not after"
        ),
        (#""type": "video", "src": "a.mp4", "size": ["auto", "auto"]"#, "layers[0].size: "),
        (#""type": "video", "src": "a.mp4", "size": [0, 1]"#, "layers[0].size: [0, 1] is not valid"),
        (
            #""type": "video", "src": "a.mp4", "position": "topright""#,
            #"layers[0].position: "topright" is not valid; did you mean "topRight"?"#
        ),
        (
            #""type": "video", "src": "a.mp4", "matte": {"src": "film.mp4", "channel": "alpha"}"#,
            "layers[0].matte.src: film.mp4: has no alpha"
        ),
        (
            #""type": "video", "src": "a.mp4", "effects": [{"type": "chromakey"}]"#,
            #"layers[0].effects[0].type: "chromakey" is not valid; did you mean "chromaKey"?"#
        ),
        (
            #""type": "video", "src": "a.mp4", "effects": [{"type": "chromaKey", "threshold": 0.3}]"#,
            "layers[0].effects[0].threshold: does nothing"
        ),
        (
            #""type": "video", "src": "film.mp4", "effects": [{"type": "chromaKey"}]"#,
            "layers[0].effects[0].color: found no screen"
        ),
        (
            #""type": "color", "color": "red", "opacity": {"from": 0, "too": 1}"#,
            #"layers[0].opacity.too: is not a key of an animation; did you mean "to"?"#
        ),
        (
            #""type": "color", "color": "red", "opacity": {"from": 0, "to": 1, "easing": "easeout"}"#,
            #"layers[0].opacity.easing: "easeout" is not valid; did you mean "easeOut"?"#
        ),
        (
            #""type": "color", "color": "red", "scale": {"keyframes": [{"time": 1, "value": 1}, {"time": 0.5, "value": 2}]}"#,
            "layers[0].scale.keyframes[1].time: is before"
        ),
        (#""type": "color", "color": "red", "zoom": 0.5"#, "layers[0].zoom: 0.5 is not valid"),
        (#""type": "color", "color": "red", "blendMode": "join""#, "layers[0].blendMode: "),
        (#""type": "color", "color": "red", "mask": {"feather": 2}"#, "layers[0].mask: is not one"),
        (#""type": "color", "color": "red", "transition": {"type": "dip"}"#, "layers[0].transition: is only for"),
        (#""type": "image", "src": "s.png", "crop": {"left": 30, "right": "25%"}"#, "layers[0].crop: leaves nothing"),
        (#""type": "text", "text": "a", "size": [1, 1]"#, "layers[0].size: is not a key of a text layer"),
        (#""type": "subtitles", "src": "gone.srt""#, "layers[0].src: gone.srt: no such file"),
        (#""type": "adjustment", "effects": [{"type": "look"}]"#, "layers[0].effects[0].name: is missing"),
        (
            #""type": "adjustment", "effects": [{"type": "lut", "src": "a.srt"}]"#,
            "layers[0].effects[0].src: a.srt: line 1: expected 3 numbers"
        ),
        (#""type": "audio", "src": "m.wav", "speed": -1"#, "layers[0].speed: -1 is not valid"),
        (
            #""type": "audio", "src": "m.wav", "id": "voice", "duck": {"gain": 0.5, "under": ["vioce"]}"#,
            #"layers[0].duck.under: no layer has the id "vioce"; did you mean "voice"?"#
        ),
        (
            #""type": "group", "defaults": {"opacty": 1}, "layers": []"#,
            #"layers[0].defaults.opacty: is not a key of a layer; did you mean "opacity"?"#
        ),
        (
            #""type": "group", "defaults": {"type": "color", "color": 1}, "layers": [{}, {}]"#,
            "layers[0].defaults.color: 1 is not valid"
        ),
        (#""type": "sequence", "layers": [{"type": "color", "color": "red"}]"#, "layers[0].layers[0]: has no end"),
        (#""type": "sequence", "layers": [{"type": "color", "color": "red", "end": 1}]"#, "layers[0].layers[0].end: "),
        (
            #""type": "sequence", "defaults": {"type": "video", "transition": {"type": "dip", "duration": 1.5}}, "layers": [{"src": "a.mp4"}, {"src": "film.mp4"}]"#,
            "layers[0].layers[1].transition.duration: 1.5 s is longer"
        ),
    ])
    func aMistakeInALayerGetsOneProblem(keys: String, beginning: String) {
        let found = problems { try staged("{\(keys)}") }
        #expect(found.count == 1 && found[0].hasPrefix(beginning), "\(found)")
    }

    @Test(arguments: [
        ("[]", "[] is not valid"), ("{}", "layers: is missing"),
        (#"{"version": 2, "novel": 1}"#, "version: 2 is not valid"),
        (#"{"width": 100, "layers": []}"#, "height: is missing; give both"),
        (#"{"width": 16000, "height": 16000, "layers": []}"#, "width: a canvas of 16000×16000 is past the limit"),
        (#"{"fps": "30/0", "layers": []}"#, "fps: "), (#"{"fps": 1001, "layers": []}"#, "fps: "),
        (#"{"duration": 0, "layers": []}"#, "duration: the project lasts no time"),
        (
            #"{"duration": {"of": "mian"}, "layers": [{"type": "video", "src": "a.mp4", "id": "main"}]}"#,
            #"duration.of: no layer has the id "mian"; did you mean "main"?"#
        ),
        (
            #"{"duration": {"of": "x"}, "layers": [{"type": "image", "src": "s.png", "id": "x"}]}"#,
            #"duration.of: the layer "x" has no end"#
        ),
        (
            #"{"layers": [{"type": "image", "src": "s.png", "id": "x"}, {"type": "image", "src": "s.png", "id": "x"}]}"#,
            "layers[1].id: "
        ),
    ])
    func aMistakeInTheProjectGetsOneProblem(text: String, beginning: String) {
        let found = problems { try prepared(text) }
        #expect(found.count == 1 && found[0].hasPrefix(beginning), "\(found)")
    }

    @Test func depthIsLimited() throws {
        let nested = { (depth: Int) in
            String(repeating: #"{"type": "group", "layers": ["#, count: depth) + String(repeating: "]}", count: depth)
        }
        #expect(problems { try staged(nested(63)) }.isEmpty)
        #expect(problems { try staged(nested(65)) }.first?.contains("64 deep") == true)
        let adjustments = Array(repeating: #"{"type": "adjustment", "effects": [{"type": "vignette"}]}"#, count: 251)
        #expect(problems { try staged(adjustments.joined(separator: ",")) }.first?.contains("limit of 500") == true)
    }

    @Test func mistakesInKeysAndInFilesAreFoundTogether() {
        let found = problems { try staged(#"{"type": "video", "src": "gone.mp4", "fit": 1}, {"type": "color"}"#) }
        #expect(found.map { $0.prefix { $0 != ":" } } == ["layers[0].fit", "layers[1].color", "layers[0].src"])
    }

    @Test func usersTextCannotBreakTheLineOrSteerTheTerminal() {
        #expect(
            problems { try staged(#"{"type": "video", "src": "a\nb\u001b[2J"}"#) } == [
                #"layers[0].src: a\nb\u{1B}[2J: no such file"#
            ])
    }
}
