import BipackCore
import BipackGL
import BipackProject
import Testing

/// Any valid project draws, however odd its numbers. A trap here ends the whole run.
@Suite struct RandomProjectTests {
    private struct Maker {
        var random: Seeded

        mutating func length() -> String {
            random.pick(["0.0000001", "0.3", "1", "7.5", "33", "\"50%\"", "900", "1000000"])
        }
        mutating func point() -> String { "[\(random.pick(["-900", "-3.3", "0", "\"50%\"", "20"])), \(length())]" }

        mutating func effect() -> String {
            let choices = [
                #""blur", "radius": \#(length())"#, #""pixelate", "size": \#(length())"#,
                #""border", "width": \#(length())"#,
                #""shadow", "radius": \#(length()), "offset": \#(point())"#, #""shake", "amount": \#(length())"#,
                #""magnify", "zoom": 1.7, "center": \#(point())"#,
                #""vortex", "radius": \#(length()), "center": \#(point())"#, #""pointillize", "radius": \#(length())"#,
                #""chromaKey", "color": "lime", "choke": \#(random.pick(["0", "-2", "900"])), "feather": \#(length())"#,
                #""chromaKey", "method": "distance", "view": "matte""#, #""sharpen""#, #""vignette""#,
                #""colorAdjust""#,
                #""chromaKey", "color": "lime", "shadows": 1, "surround": "remove", "holdout": {"radius": \#(length())}"#,
            ]
            return #"{"type": \#(random.pick(choices))}"#
        }

        mutating func layer(depth: Int) -> String {
            let effects = #""effects": [\#((0..<random.int(0...2)).map { _ in effect() }.joined(separator: ","))]"#
            guard random.int(0...5) > 0 else {
                let opacity = random.pick([1, 0.5])
                let mask = opacity == 1 ? #""mask": {"radius": "30%", "feather": 3},"# : ""
                return #"{"type": "adjustment", "opacity": \#(opacity), \#(mask) \#(effects)}"#
            }
            let children = depth < 2 ? (0..<random.int(0...2)).map { _ in layer(depth: depth + 1) } : []
            let kind = random.pick([
                #""image", "src": "s.png""#, #""video", "src": "a.mp4""#, #""color", "color": "lime""#,
                #""group", "layers": [\#(children.joined(separator: ","))]"#,
            ])
            let keys = [
                #""size": [\#(length()), \#(length())]"#, #""position": \#(point())"#, #""cornerRadius": \#(length())"#,
                #""scale": \#(random.pick(["0", "0.001", "[0.5, 3]", "10000"]))"#,
                #""rotation": \#(random.pick([1, 45, 90, 180]))"#,
                #""zoom": \#(random.pick([1.5, 10000]))"#, #""flip": "both""#, #""fit": "cover""#,
                #""crop": {"left": "33%", "top": "99%"}"#,
                #""mask": {"radius": \#(length()), "feather": \#(length())}"#, #""matte": {"src": "s.png"}"#,
                #""blendMode": "screen""#, #""lightWrap": {"radius": \#(length())}"#,
            ]
            return "{"
                + ([#""type": \#(kind)"#, effects] + keys.filter { _ in random.int(0...4) == 0 }).joined(
                    separator: ", ") + "}"
        }
    }

    @Test(arguments: 0..<60)
    func everyProjectDraws(seed: Int) throws {
        var maker = Maker(random: Seeded(seed))
        let size = PixelSize(maker.random.int(1...40), maker.random.int(1...30))
        let layers = (0..<2).map { _ in maker.layer(depth: 0) }.joined(separator: ",")
        let timeline = try prepared(#"{"width": \#(size.width), "height": \#(size.height), "layers": [\#(layers)]}"#)
        #expect(try timeline.drawn(as: .rgba).size == size)
        #expect(try timeline.drawn(as: .ycbcr420).size == size.roundedUpToEven)

        let plan = timeline.plan(ofFrame: 0)
        let gl = try GLRenderer().start(plan, pictures: Timeline.pictures(for: plan), output: .rgb, size: size)()
        // Keys in a row multiply each other's rounding.
        let keyCount = layers.ranges(of: "chromaKey").count
        try expectNear(gl.allSamples, timeline.drawn().allSamples, within: 4 * max(1, keyCount))
    }
}
