import BipackCore
import BipackPlan
import BipackProject
import Testing

/// What may be copied follows from the plans, whatever the project looks like.
struct UntouchedTests {
    private static let clip = #"{"type": "video", "src": "a.mp4"}"#

    private static func clip(_ keys: String) -> String { #"{"type": "video", "src": "a.mp4", \#(keys)}"# }

    private func untouchedFrame(_ layers: String, at frame: Int = 10) throws -> Int? {
        try prepared(#"{"layers": [\#(layers)]}"#).plan(ofFrame: frame).untouchedFrame?.index
    }

    private func untouchedSound(_ layers: String, in span: Range<Rational> = 0..<2) throws -> Range<Rational>? {
        try prepared(#"{"layers": [\#(layers)]}"#).mix.untouchedSound(in: span)?.times
    }

    @Test(arguments: [
        clip, #"{"type": "group", "layers": [{"type": "sequence", "layers": [\#(clip)]}]}"#,
        #"{"type": "color", "color": "red"}, {"type": "video", "src": "film.mp4", "enabled": false}, \#(clip)"#,
        #"\#(clip), {"type": "text", "text": "a", "opacity": {"from": 1, "to": 0, "duration": 0.2}}"#,
        #"\#(clip), {"type": "image", "src": "s.png", "position": [-500, 0]}"#,
        #"\#(clip), {"type": "adjustment", "effects": [{"type": "invert"}], "opacity": 0}"#,
        clip(#""effects": [{"type": "invert", "start": 1}]"#), clip(#""effects": [{"type": "blur", "radius": 0}]"#),
        clip(#""effects": [{"type": "invert", "amount": 0}, {"type": "colorAdjust"}]"#),
        clip(
            #""effects": [{"type": "lut", "src": "invert.cube", "amount": 0}, {"type": "look", "name": "noir", "amount": 0}]"#
        ),
        clip(#""fadeIn": 0.2, "volume": 0"#), clip(#""size": [80, 45], "scale": 2"#), clip(#""rotation": 360"#),
    ])
    func aFrameThatNothingChangesIsUntouched(layers: String) throws {
        #expect(try untouchedFrame(layers) == 10)
    }

    @Test(arguments: [
        clip(#""opacity": 0.999"#), clip(#""fadeIn": 1"#), clip(#""flip": "horizontal""#), clip(#""rotation": 180"#),
        clip(#""scale": 1.01"#), clip(#""offset": [0.25, 0]"#), clip(#""zoom": 1.1"#), clip(#""cornerRadius": 2"#),
        clip(#""crop": {"left": 1}, "fit": "fill""#), clip(#""blendMode": "multiply""#),
        clip(#""matte": {"src": "film.mp4"}"#), clip(#""effects": [{"type": "invert", "amount": 0.01}]"#),
        #"\#(clip), {"type": "text", "text": "a"}"#, #"{"type": "group", "opacity": 0.5, "layers": [\#(clip)]}"#,
        #"\#(clip), {"type": "adjustment", "effects": [{"type": "invert"}]}"#,
    ])
    func anyChangeTouchesAFrame(layers: String) throws {
        #expect(try untouchedFrame(layers) == nil)
    }

    @Test func aFrameWithAlphaIsUntouchedOnlyOverNothing() throws {
        for (background, frame) in [("black", nil), ("#00000080", nil), ("transparent", 1)] as [(String, Int?)] {
            let timeline = try prepared(
                #"{"background": "\#(background)", "layers": [{"type": "video", "src": "a.gif"}]}"#)
            #expect(timeline.plan(ofFrame: 1).untouchedFrame?.index == frame)
        }
    }

    @Test func oneStretchOfOneFileIsUntouchedSound() throws {
        let halves = [Self.clip(#""sourceEnd": 1"#), Self.clip(#""sourceStart": 1"#)].joined(separator: ",")
        let music = #"{"type": "audio", "src": "m.wav", "sourceStart": 3}"#
        #expect(try untouchedSound(Self.clip, in: Rational(1, 2)..<1) == Rational(1, 2)..<1)
        #expect(try untouchedSound(#"{"type": "sequence", "layers": [\#(halves)]}"#) == 0..<2)
        #expect(try untouchedSound(Self.clip(#""volume": 0"#) + "," + music) == 3..<5)
        #expect(try untouchedSound(Self.clip + #", {"type": "audio", "src": "m.wav", "start": 1}"#, in: 0..<1) == 0..<1)
    }

    @Test(arguments: [
        clip(#""volume": 0.9"#), clip(#""fadeOut": 0.1"#), clip(#""speed": 1.01"#), clip(#""start": 0.5"#),
        clip(#""loop": true, "duration": 3"#), "\(clip), \(clip)", #"\#(clip), {"type": "audio", "src": "m.wav"}"#,
        #"{"type": "sequence", "layers": [\#(clip(#""sourceEnd": 1"#)), \#(clip(#""sourceStart": 1.1"#))]}"#,
    ])
    func anyChangeTouchesTheSound(layers: String) throws {
        #expect(try untouchedSound(layers) == nil)
    }
}
