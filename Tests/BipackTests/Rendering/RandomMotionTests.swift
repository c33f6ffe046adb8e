import BipackCPU
import BipackCore
import BipackGL
import BipackPlan
import BipackProject
import Testing

/// Seeded layers that use shapes, paints, corners, mattes and motion blur together.
private struct RandomMotion {
    var random: Seeded
    /// Whether some numbers are 0, or as small or as large as they may be.
    let isExtreme: Bool

    mutating func layers() -> String {
        let matte =
            random.int(0...2) == 0 ? [#""matte": {"layer": "\#(isExtreme ? random.pick(["a", "b", "b"]) : "b")"}"#] : []
        return layer([#""id": "a""#] + matte) + ", " + layer([#""id": "b""#])
    }

    private mutating func number(_ range: ClosedRange<Double>) -> Double {
        guard isExtreme, random.int(0...4) == 0 else { return random.double(range) }
        return random.pick([0, 1e-6, 1e4, 9e5] + (range.lowerBound < 0 ? [-9e5] : []))
    }

    private mutating func point(near center: Point = [80, 45], within reach: Double = 80) -> String {
        "[\(center.x + number(-reach...reach)), \(center.y + number(-reach...reach) / 2)]"
    }

    private mutating func animated(_ value: (inout Self) -> String) -> String {
        guard random.int(0...1) == 0 else { return value(&self) }
        return
            #"{"from": \#(value(&self)), "to": \#(value(&self)), "duration": 0.5, "repeat": "loop", "easing": "\#(random.pick(Easing.named).name)"}"#
    }

    private mutating func paint() -> String {
        let gradient =
            #"{"gradient": "\#(random.pick(["linear", "radial"]))", "angle": \#(number(-360...360)), "center": \#(point())"#
        return random.pick([
            ##""#c86""##,
            gradient + ##", "stops": ["#68c", {"at": 0.5, "color": "#8c88"}, {"at": 0.5, "color": "gray"}]}"##,
        ])
    }

    private mutating func outline() -> String {
        let data = "M\(point())C\(point()) \(point()) \(point())A\(number(0...60)) \(number(0...60)) 30 1 0 \(point())"
        let size = animated { "[\($0.number(9...120)), \($0.number(9...80))]" }
        return random.pick([
            #""rectangle", "cornerRadius": \#(number(0...20)), "size": \#(size)"#, #""ellipse", "size": \#(size)"#,
            #""line", "points": [\#(point()), \#(animated { $0.point() }), \#(point())]"#,
            #""path", "d": "\#(data.filter { !"[]".contains($0) })""#,
        ])
    }

    private mutating func layer(_ keys: [String]) -> String {
        let corners = zip(["topLeft", "topRight", "bottomRight", "bottomLeft"], Rect(30, 15, 100, 60).corners).map {
            name, place in
            #""\#(name)": \#(animated { $0.point(near: place, within: 24) })"#
        }
        let ends = #""cap": "\#(random.pick(["butt", "round"]))", "arrow": "\#(random.pick(["none", "both"]))""#
        let stroke =
            #"{"color": \#(paint()), "width": \#(number(0...9)), "dash": [\#(number(0...9)), \#(number(0...9))], \#(ends)}"#
        let optional = [
            #""fill": \#(paint())"#,
            #""stroke": \#(stroke), "trim": {"end": \#(animated { "\($0.random.double(0...1))" })}"#,
            #""corners": {\#(corners.joined(separator: ", "))}"#, #""motionBlur": 270"#, #""flip": "horizontal""#,
            #""position": \#(animated { $0.point() })"#, #""rotation": \#(animated { "\($0.number(-300...300))" })"#,
            #""effects": [{"type": "\#(random.pick(["blur", "glow", "shadow"]))", "radius": \#(number(0...6))}]"#,
        ]
        let chosen = optional.filter { _ in random.int(0...2) == 0 }
        return "{" + ([#""type": "shape", "shape": \#(outline())"#] + keys + chosen).joined(separator: ", ") + "}"
    }
}

@Suite struct RandomMotionTests {
    @Test func extremeValuesGiveAPictureOrAClearError() throws {
        var drawn = 0
        for seed in 0..<80 {
            var source = RandomMotion(random: Seeded(seed), isExtreme: true)
            let layers = source.layers()
            do {
                #expect(try staged(layers).drawn(at: seed % 30, as: .ycbcr420).size == PixelSize(160, 90))
                drawn += 1
            } catch {
                #expect(
                    Problems(error).all.allSatisfy { $0.kind == .invalid && $0.description.hasPrefix("layers[") },
                    "\(layers)")
            }
        }
        #expect(drawn > 40)
    }

    @Test(arguments: 0..<30) func renderersLayoutsAndCachesAgree(seed: Int) throws {
        var source = RandomMotion(random: Seeded(seed), isExtreme: false)
        let timeline = try staged(source.layers())
        let plan = timeline.plan(ofFrame: 8)
        let fresh = try timeline.drawn(at: 8, as: .ycbcr420)
        let used = CPURenderer(output: .ycbcr420, threads: 3)
        _ = try used.render(timeline.plan(ofFrame: 7), pictures: [:])
        #expect(try used.render(plan, pictures: [:]).allSamples == fresh.allSamples)
        let other = try GLRenderer().start(plan, pictures: [:], output: .ycbcr420, size: plan.size)()
        expectNear(other.samples(plane: 0), fresh.samples(plane: 0), within: 4)
    }
}
