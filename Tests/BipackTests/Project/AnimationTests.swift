import BipackCore
import BipackProject
import Testing

@Suite struct AnimationTests {
    /// At 0, 0.5, 1 and 1.5 s of a layer that lasts two seconds and starts after one.
    private func opacities(_ keys: String) throws -> [Double] {
        let timeline = try prepared(
            #"{"layers": [{"type": "image", "src": "s.png", "start": 1, "duration": 2, \#(keys)}]}"#)
        return [30, 45, 60, 75].map { timeline.plan(ofFrame: $0).root.layers.first?.opacity ?? 0 }
    }

    @Test(arguments: [
        (#"{"from": 0, "to": 1}"#, [0, 0.25, 0.5, 0.75]),
        (#"{"from": 1, "to": 0, "start": 0.5, "duration": "50%"}"#, [1, 1, 0.5, 0]),
        (#"{"from": 0, "to": 1, "duration": 1, "repeat": "loop"}"#, [0, 0.5, 0, 0.5]),
        (#"{"from": 0, "to": 1, "duration": 0.8, "repeat": "pingPong"}"#, [0, 0.625, 0.75, 0.125]),
        (#"{"from": 0, "to": 1, "easing": "easeInOut"}"#, [0, 0.1292, 0.5, 0.8708]),
        (#"{"from": 0, "to": 1, "easing": "ease"}"#, [0, 0.4085, 0.8024, 0.9605]),
        (#"{"from": 0, "to": 1, "easing": [0, 0, 1, 1]}"#, [0, 0.25, 0.5, 0.75]),
        (#"{"from": 0, "to": 1, "easing": "backOut"}"#, [0, 0.8163, 1, 1]),
        (#"{"from": 0, "to": 1, "start": 1, "duration": 0}"#, [0, 0, 1, 1]),
        (
            #"{"keyframes": [{"time": 0.5, "value": 0.2, "easing": "hold"}, {"time": "75%", "value": 1}]}"#,
            [0.2, 0.2, 0.2, 1]
        ),
        (#"{"keyframes": [{"time": "end-1", "value": 1}, {"time": "end", "value": 0}]}"#, [1, 1, 1, 0.5]),
        (#"{"keyframes": [{"time": 0, "value": 0, "easing": "hold"}, {"time": 0.5004, "value": 1}]}"#, [0, 1, 1, 1]),
    ])
    func opacity(animation: String, values: [Double]) throws {
        expectNear(try opacities(#""opacity": \#(animation)"#), values, within: 1e-3)
    }

    @Test func fadesMultiplyTheOpacity() throws {
        expectNear(try opacities(#""opacity": 0.8, "fadeIn": 1, "fadeOut": 2"#), [0, 0.3, 0.4, 0.2], within: 1e-9)
    }

    @Test(arguments: [
        (#""position": {"from": [20, 10], "to": ["100%", "100%"]}"#, "at 70,40 40×20"),
        (#""offset": {"from": [0, 0], "to": ["100%", 10]}"#, "at 80,40 40×20"),
        (#""scale": {"from": 1, "to": [3, 2]}"#, "at 40,30 80×30"),
        (#""rotation": {"from": 0, "to": 180}"#, "at 90,25 90,65 70,65 70,25"),
        (
            #""zoom": {"from": 1, "to": 3}, "focus": {"from": [0, 0], "to": [0, 1]}"#,
            "over 0,-10 80×40 → at 60,35 40×20"
        ),
        (#""cornerRadius": {"from": 0, "to": "50%"}"#, "keep corners 0,0 40×20 radius 5 → at 60,35 40×20"),
        (#""effects": [{"type": "blur", "radius": {"from": 2, "to": "50%"}}]"#, "blur 6 → at 60,35 40×20"),
        (
            #""effects": [{"type": "vortex", "center": {"from": [0, 0], "to": ["50%", 8]}}]"#,
            "swirl 360° within 10 of 10,4 → at 60,35 40×20"
        ),
        (
            #""effects": [{"type": "border", "color": {"from": "red", "to": "transparent"}}]"#,
            "outline #ff000080 4 → at 60,35 40×20"
        ),
    ])
    func halfway(keys: String, text: String) throws {
        #expect(try staged(#"{"type": "image", "src": "s.png", \#(keys)}"#).layers(at: 30) == ["s.png → " + text])
    }

    @Test func aColourLayerChangesColour() throws {
        #expect(
            try staged(#"{"type": "color", "color": {"from": "red", "to": "blue"}}"#).drawn(at: 30)[0, 0] == [
                128, 0, 128,
            ])
    }

    @Test func percentagesAreOfTheLayerAsItIsCut() throws {
        let timeline = try staged(
            #"{"type": "image", "src": "s.png", "duration": 100, "opacity": {"from": 0, "to": 1, "start": "50%"}}"#)
        #expect(timeline.plan(ofFrame: 45).root.layers[0].opacity == 0.5)
    }
}
