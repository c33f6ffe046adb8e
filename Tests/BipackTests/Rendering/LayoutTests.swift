import BipackCore
import Testing

/// A group's `layout` and `background`.
struct LayoutTests {
    private func group(_ keys: String, first: String = "", second: String = #""size": [60, 20]"#) -> String {
        """
        {"type": "group", "position": "topLeft", "defaults": {"type": "color"}, \(keys), "layers": [
          {"color": "red", "size": [40, 10], \(first)}, {"type": "text", "text": ""}, {"color": "lime", \(second)}]}
        """
    }

    @Test(arguments: [
        ("", ["0,0 60×30", "10,0 40×10", "0,10 60×20"]),
        (#""gap": 4, "align": "start", "padding": [6, 2]"#, ["0,0 72×38", "6,2 40×10", "6,16 60×20"]),
        (#""direction": "row", "gap": "10%", "align": "end""#, ["0,0 132×20", "0,10 40×10", "72,0 60×20"]),
    ])
    func layersStandOneAfterAnother(layout: String, boxes: [String]) throws {
        #expect(try Drawn(group(#""layout": {\#(layout)}"#)).boxes().map(\.description) == boxes)
    }

    @Test func noLayerMovesAnother() throws {
        let restless = #""start": 1, "offset": [0, 50], "scale": {"from": 1, "to": 3}"#
        let growing = #""size": {"from": [0, 20], "to": [60, 20], "duration": 2}"#
        let drawn = try Drawn(group(#""layout": {"align": "start"}"#, first: restless, second: growing))
        #expect(drawn.boxes(at: 5).map(\.description) == ["0,0 60×30", "0,10 15×20"])
        #expect(drawn.boxes(at: 30).map(\.description) == ["0,0 60×30", "-26.667,43.333 93.333×23.333", "0,10 60×20"])
    }

    @Test func aLayerShowsBeyondTheGroupAndTheBackgroundDoesNot() throws {
        let layers = group(
            #""layout": {"padding": 8}, "background": "blue", "cornerRadius": 8"#, first: #""offset": [100, 0]"#)
        let picture = try Drawn(layers)[0]
        let colors = [(0, 0), (75, 20), (76, 20), (40, 30), (118, 8), (117, 8)].map { Array(picture[$0, $1].prefix(3)) }
        #expect(colors == [[0, 0, 0], [0, 0, 255], [0, 0, 0], [0, 255, 0], [255, 0, 0], [0, 0, 0]])
        #expect(try picture.distance(to: Drawn(layers, renderer: .gl)[0]) <= 2)
    }

    @Test func aGroupThatIsTooLargeCanBeFitted() throws {
        let sizes = try ["", #", "fit": "scaleDown""#, #", "size": [30, 100]"#].map {
            try Drawn(group(#""layout": {}\#($0)"#, second: #""size": [60, 230]"#)).boxes()[0].size
        }
        #expect(sizes == [[60, 240], [30, 120], [25, 100]])
    }

    @Test func aBackgroundIsNotInheritedByAGroupNorMovedByATransition() throws {
        let nested =
            #"{"type": "group", "defaults": {"background": "red"}, "layers": [{"type": "group", "layers": []}]}"#
        #expect(try Drawn(nested)[0].mass.area == 0)
        let slides = """
            {"type": "sequence", "background": "red", "defaults": {"type": "text", "text": "", "duration": 2},
             "layers": [{}, {"transition": {"type": "slide", "duration": 1}}]}
            """
        #expect(try Drawn(slides)[15].mass.area == 320 * 120)
    }

    @Test func aLayerThatEndsTheWholeGroupIsAWarning() throws {
        let counts = try ["", #", "end": "end""#].map {
            try Drawn(group(#""layout": {}\#($0)"#, first: #""duration": 1"#)).warnings.all.count
        }
        #expect(counts == [1, 0])
    }

    @Test func aPositionThatTheLayoutOverrulesIsAWarning() throws {
        let warnings = try Drawn(group(#""layout": {}"#, first: #""position": "top""#)).warnings.all
        #expect(warnings.map(\.subjects) == [["layers[0].layers[0].position"]])
    }
}
