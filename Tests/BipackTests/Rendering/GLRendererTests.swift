import BipackCPU
import BipackCore
import BipackEffects
import BipackGL
import BipackPlan
import BipackProject
import Foundation
import Testing

/// Holds the two renderers together. Bounds are in levels of 255, for the mean and for the worst sample.
struct GLRendererTests {
    private static let ground = #"{"type": "video", "src": "film.mp4", "fit": "cover"}"#
    private static let placings = ["", #""rotation": 20, "opacity": 0.7, "cornerRadius": 9, "size": [101.5, 51],"#]

    /// A subject with a soft edge and fine stripes, on an unevenly lit screen.
    private static let screen = Picture(160, 90) { x, y in
        let share =
            (6 - hypot(Double(x - 80), Double(y - 50)) / 5).clamped(to: 0...1) * (x % 3 == 0 && y < 30 ? 0.6 : 1)
        let color = Components(20, 150 + Double(x) / 2, 50) * (1 - share) + Components(200, 140, Double(2 * y)) * share
        return [color.x, color.y, color.z].map { Int($0) }
    }
    private static let film = Picture(320, 240) { x, y in
        [40 + x / 2, 220 - y * 3 / 4, 128 + Int(70 * sin(Double(x + y) / 9))]
    }
    private static let sticker = Picture(40, 20, .rgba) { x, y in
        [6 * x, 255 - 12 * y, x / 5 % 2 * 255, (60 * min(x, 39 - x, y, 19 - y) - 40).clamped(to: 0...255)]
    }

    private let files: [SourceFrame.Source: Picture]

    init() throws {
        files = try [.file("a.mp4"): Self.screen, .file("film.mp4"): Self.film].mapValues {
            try $0.shown(as: .ycbcr420)
        }
    }

    private func pictures(for plan: FramePlan) -> [SourceFrame: Picture] {
        Dictionary(uniqueKeysWithValues: plan.sourceFrames.map { ($0, files[$0.source] ?? Self.sticker) })
    }

    @Test func aFailureEndsTheFrameAtOnceInBothRenderers() throws {
        struct Failure: Error {}
        let layer =
            #"{"type": "color", "color": "red", "size": [20, 20], "effects": [{"type": "custom", "name": "fails"}]}"#
        let plan = try staged("\(layer), \(layer)").plan(ofFrame: 0)
        var calls = 0
        let fail = { (_: Picture, _: CustomCall) throws -> Picture in
            calls += 1
            throw Failure()
        }
        #expect(throws: Failure.self) {
            try CPURenderer(output: .rgb, threads: 1).render(plan, pictures: [:], runEffect: fail)
        }
        #expect(calls == 1)
        #expect(throws: Failure.self) {
            try GLRenderer().start(plan, pictures: [:], output: .rgb, size: plan.size, runEffect: fail)()
        }
        #expect(calls == 2)
    }

    private func expectAgreement(
        _ plan: FramePlan, _ pictures: [SourceFrame: Picture], as format: FrameFormat = .rgb, mean: Double = 0.25,
        worst: Int = 2, sourceLocation: SourceLocation = #_sourceLocation
    ) throws {
        let wanted = try CPURenderer(output: format, threads: 1).render(plan, pictures: pictures)
        let got = try GLRenderer().start(plan, pictures: pictures, output: format, size: wanted.size)()
        // Colour counts as far as it shows.
        let samples = { (picture: Picture) -> [Int] in
            guard format == .rgba else { return picture.allSamples }
            let alpha = picture.samples(plane: 3)
            return (0..<3).flatMap { zip(picture.samples(plane: $0), alpha).map { ($0 * $1 + 127) / 255 } } + alpha
        }
        let misses = zip(samples(wanted), samples(got)).map { abs($0 - $1) }
        let meanMiss = Double(misses.reduce(0, +)) / Double(misses.count)
        let worstMiss = misses.max() ?? 0
        #expect(got.size == wanted.size, sourceLocation: sourceLocation)
        #expect(meanMiss <= mean && worstMiss <= worst, "\(meanMiss) and \(worstMiss)", sourceLocation: sourceLocation)
    }

    private func expectAgreement(
        _ layers: String, as format: FrameFormat = .rgb, mean: Double = 0.25, worst: Int = 2,
        sourceLocation: SourceLocation = #_sourceLocation
    ) throws {
        let plan = try staged("\(Self.ground), \(layers)").plan(ofFrame: 20)
        try expectAgreement(
            plan, pictures(for: plan), as: format, mean: mean, worst: worst, sourceLocation: sourceLocation)
    }

    /// Shaders run in GL under either renderer, and have tests of their own.
    @Test(arguments: effectCatalogue.map { $0.name }.filter { $0 != "shader" }, placings)
    func everyEffect(effect: String, placing: String) throws {
        let source = ["shadow", "border"].contains(effect) ? #""image", "src": "s.png""# : #""video", "src": "a.mp4""#
        let layer = #"{"type": \#(source), \#(placing) "effects": [\#(usualEffect(effect))]}"#
        try expectAgreement(layer)
        // The CPU keeps 4:2:0 planes where it can, and GL goes through RGB, which softens chroma a little.
        try expectAgreement(layer, as: .ycbcr420, mean: 0.4, worst: 32)
    }

    @Test(arguments: transitionCatalogue.map { $0.name }.filter { $0 != "shader" })
    func everyTransition(name: String) throws {
        let first = #"{"type": "video", "src": "a.mp4", "duration": 1}"#
        let second = #"{"type": "image", "src": "s.png", "duration": 1, "transition": {"type": "\#(name)"}}"#
        try expectAgreement(#"{"type": "sequence", "layers": [\#(first), \#(second)]}"#)
    }

    @Test(arguments: BlendMode.allCases.filter { $0 != .plus })
    func everyBlendMode(mode: BlendMode) throws {
        let layer = #"{"type": "image", "src": "s.png", "scale": 3, "opacity": 0.8, "blendMode": "\#(mode)"}"#
        try expectAgreement(layer)
        try expectAgreement(##"{"type": "group", "layers": [{"type": "color", "color": "#3388ff80"}, \##(layer)]}"##)
    }

    @Test(arguments: [
        #""matte": {"src": "film.mp4", "invert": true}"#, #""matte": {"src": "s.png", "channel": "alpha"}"#,
        #""matte": {"src": "s.png", "channel": "red", "premultiplied": true}"#, #""matte": {"src": "s.png"}"#,
        #""mask": {"radius": [50, 30], "feather": 4}"#,
        #""mask": {"points": [[0, 0], [160, 80], [150.5, 3], [20, 90]], "invert": true}"#,
        #""crop": {"left": 33, "top": "40%"}, "flip": "both", "zoom": 1.7"#, #""scale": 0.13, "offset": [0.3, 0.6]"#,
        #""effects": [{"type": "chromaKey", "method": "distance", "threshold": 0.25, "view": "matte"}]"#,
        #""effects": [{"type": "chromaKey", "choke": 2.5, "feather": 1}]"#,
        #""effects": [{"type": "chromaKey", "choke": -3}, {"type": "border", "width": 17.5}]"#,
        #""effects": [{"type": "chromaKey", "plate": "a.mp4", "despill": 0.5}]"#,
        #""effects": [{"type": "chromaKey", "shadows": 0.8, "holdout": {"radius": [30, 20], "feather": 3}}]"#,
        #""effects": [{"type": "chromaKey", "surround": "remove"}], "lightWrap": {"amount": 1, "radius": 4}"#,
        #""effects": [{"type": "blur", "radius": 1}, {"type": "chromaKey"}, {"type": "border", "width": 70}]"#,
        #""effects": [{"type": "pointillize", "radius": 1}]"#,
        #""effects": [{"type": "look", "name": "noir", "amount": 0.5}]"#,
    ])
    func otherPrimitives(keys: String) throws {
        try expectAgreement(#"{"type": "video", "src": "a.mp4", \#(keys)}"#, worst: 4)
    }

    @Test func sourcesOfEveryForm() throws {
        var hdr = PictureFormat(model: .ycbcr(.bt2020), range: .limited, bitDepth: 10, chroma: .quarter)
        hdr.space = .hlg
        var wide = PictureFormat(model: .rgb, bitDepth: 16)
        var drawn = PictureFormat.rgba
        wide.space = ColorSpace(primaries: 12, transfer: 1)
        drawn.isPremultiplied = true
        let across = SampleGrid(spacing: PixelSize(2, 1), origin: [0.5, 0.5])
        let others = [
            PictureFormat(model: .gray, hasAlpha: true),
            PictureFormat(model: .ycbcr(.bt601), chroma: across, hasAlpha: true),
        ]
        for format in [hdr, wide, drawn] + others {
            let picture = Picture(33, 21, format) { x, y in
                [60 + 3 * x, 110 + y, 150 - x, 160 + 4 * y].map { $0 << (format.bitDepth - 8) }
            }
            var scene = Scene(67, 41, on: .transparent)
            scene.add(picture, at: Rect(0.5, 3, 60, 35))
            scene.add(picture, at: Rect(30, 2, 33, 21))
            // Both renderers make an odd canvas of RGB.
            for output in [FrameFormat.rgba, .ycbcr420] {
                try expectAgreement(scene.plan, scene.pictures, as: output)
            }
        }
    }

    @Test func aRunOfStepsIsOnePassAndALongOneIsSplit() throws {
        func layer(steps: Int) -> String {
            let effects = (0..<steps).map { usualEffect(["colorAdjust", "lut", "vignette"][$0 % 3]) }
            return
                #"{"type": "video", "src": "a.mp4", "opacity": 0.9, "effects": [\#(effects.joined(separator: ","))]}"#
        }
        let passes = try [1, 6].map { steps in
            let plan = try staged(layer(steps: steps)).plan(ofFrame: 0)
            let renderer = try GLRenderer()
            _ = try renderer.start(plan, pictures: pictures(for: plan), output: .rgb, size: plan.size)()
            return renderer.counts.passes
        }
        #expect(passes[0] == passes[1])
        try expectAgreement(layer(steps: 60))
    }

    @Test func animationCompilesNothingAndFramesMayOverlap() throws {
        let timeline = try staged(
            """
            {"type": "video", "src": "a.mp4", "scale": {"from": 0.61, "to": 0.9}, "effects": [
                {"type": "chromaKey", "despill": {"from": 0, "to": 1}}, {"type": "blur", "radius": {"from": 10, "to": 15}}]},
            {"type": "image", "src": "s.png", "rotation": {"from": 5, "to": 80}, "opacity": {"from": 0.2, "to": 1}}
            """)
        let renderer = try GLRenderer()
        let plans = stride(from: 0, to: 60, by: 7).map(timeline.plan)
        let started = try plans.map { plan in
            (
                try renderer.start(plan, pictures: pictures(for: plan), output: .rgb, size: plan.size),
                renderer.counts.programs
            )
        }
        #expect(Set(started.map(\.1)).count == 1)
        for (plan, (finish, _)) in zip(plans, started) {
            let wanted = try CPURenderer(output: .rgb, threads: 1).render(plan, pictures: pictures(for: plan))
            expectNear(try finish().allSamples, wanted.allSamples, within: 2)
        }
    }

    @Test func aPictureThatTheDeviceCannotHoldIsAnErrorAndTheNextIsDrawn() throws {
        var wide = Scene(8, 8)
        var plain = Scene(8, 8, on: .red)
        wide.add(Picture(70_000, 1) { _, _ in [0, 0, 0] })
        plain.add(.blue, opacity: 0.5)
        let renderer = try GLRenderer()
        let draw = { (scene: Scene) in
            try renderer.start(scene.plan, pictures: scene.pictures, output: .rgb, size: scene.plan.size)()
        }
        #expect(problems { try draw(wide) }.first?.contains("past the GL device's limit") == true)
        expectNear(try draw(plain)[4, 4], [128, 0, 128])
    }
}
