import BipackCPU
import BipackCore
import BipackGL
import BipackKernels
import BipackPlan
import Foundation
import Testing

/// The CPU renderer leaves out what is hidden or flat, and keeps video in its planes. None of that may show.
@Suite struct ShortcutTests {
    /// More than a tile each way.
    private static let size = PixelSize(560, 72)

    /// Two discs with soft edges, of which the larger has a hole.
    private static let discs = Picture(size.width, size.height, .rgba) { x, y in
        let inside = { (center: Double, radius: Double) in
            ((radius - hypot((Double(x) - center) / 4, Double(y) - 40)) / 2).clamped(to: 0...1)
        }
        return [x / 3, 250 - 2 * y, 90, Int(255 * (inside(60, 9) + inside(400, 36) - inside(330, 4)))]
    }
    private static let footage = Picture(size.width, size.height, .video) { x, y in
        [40 + x / 4 + (x / 9 + y / 7) % 2 * 30, 100 + x / 6, 150 - y]
    }

    private static func shapes(seed: Int) -> Scene {
        var random = Seeded(seed)
        let steps: [Step] = [
            .refineEdge(choke: random.pick([-3, 0, 1.5]), feather: random.pick([0, 1, 5])),
            .outline(.red, width: random.double(1...9)), .blur(random.pick([1.5, 6])),
            .shadow(.blue, offset: [random.double(-20...20), 6], blur: random.pick([0, 2, 9])),
            .mask(
                Mask(contours: [[[0.1, 0.1], [0.95, -0.2], [0.8, 0.9]]], isInverted: random.pick([false, true]))),
            .rectangleMask(RectangleMask(Rect(30, 2, 500, 68), radius: 20)),
        ]
        var scene = Scene(size.width, size.height)
        scene.add(footage)
        let place = random.pick([Rect(0, 0, 560, 72), Rect(-17, 3, 560, 72), Rect(20.5, -4.25, 470, 80)])
        scene.add(random.pick([discs, discs, footage]), at: place)
        scene.top.steps = (0..<3).map { _ in random.pick(steps) }
        return scene
    }

    /// GL draws every pixel of every step.
    @Test(arguments: 0..<10)
    func skippingTheInsideAndOutsideOfShapesChangesNothing(seed: Int) throws {
        let scene = Self.shapes(seed: seed)
        let whole = { try GLRenderer().start(scene.plan, pictures: scene.pictures, output: $0, size: Self.size)() }
        try expectNear(scene.drawn().allSamples, whole(.rgb).allSamples, within: 2)
        // In 4:2:0 a picture's bounds lie on even pixels, so the two differ along them.
        let inside = { (picture: Picture) in (16..<56).flatMap { picture.row($0)[50..<470] } }
        try expectNear(inside(scene.drawn(as: .ycbcr420)), inside(whole(.ycbcr420)), within: 2)
    }

    /// The parts of a stored picture that are flat are never written, and so hold those of an earlier frame.
    @Test(arguments: InstructionSet.runnable)
    func aFrameDoesNotDependOnTheOneBefore(set: InstructionSet) throws {
        let renderer = CPURenderer(output: .ycbcr420, threads: 3, kernels: try #require(set.kernels))
        for scene in (10..<22).map(Self.shapes) {
            let drawn = try renderer.render(scene.plan, pictures: scene.pictures)
            #expect(try drawn.allSamples == scene.drawn(as: .ycbcr420).allSamples)
        }
    }

    @Test func aFeatherLeavesTheInsideAsItIs() throws {
        var scene = Scene(40, 40)
        scene.add(Picture(40, 40, .rgba) { x, y in [(x + y) % 2 * 255, 0, 0, x < 36 ? 255 : 0] })
        scene.top.steps = [.refineEdge(choke: 0, feather: 1)]
        #expect(try scene.drawn().row(20).prefix(4) == [0, 255, 0, 255])
    }

    /// Enlarging rings, which leaves colour where there is next to no alpha to divide it by.
    @Test(arguments: [0.0, -3])
    func aFeatherAfterEnlargingLeavesNoSpecks(choke: Double) throws {
        var random = Seeded(1)
        var scene = Scene(120, 120)
        let ragged = Picture(80, 80, .rgba) { x, y in
            [random.int(0...100), 0, 0, x < 40 ? 255 : x < 44 ? random.int(0...1) * random.int(0...255) : 0]
        }
        scene.add(ragged)
        scene.top.steps = [.refineEdge(choke: choke, feather: 1)]
        #expect(try scene.drawn().samples(plane: 0).max() ?? 255 < 160)
    }

    @Test func aGlowWithoutAlphaIsRotatedWhole() throws {
        var scene = Scene(64, 64)
        let matte = scene.frame(Picture(64, 64, .video) { x, y in [x < 4 && y < 4 ? 235 : 16, 128, 128] })
        scene.add(
            Picture(64, 64) { _, _ in [80, 80, 80] }, steps: [.matte(Matte(frame: matte, isPremultiplied: true))])
        scene.top.transform = Transform(degrees: 90, move: [64, 0])
        #expect(try Set(scene.drawn().allSamples) == [80])
    }

    @Test(arguments: [1, 0.4])
    func aCubeOnPlanesGivesWhatItDoesInRGB(amount: Double) throws {
        let table = ColorTable(name: "bent", size: 9) { Components($0.y * $0.z, $0.x.squareRoot(), 1 - $0.min()) }
        var scene = Scene(Self.size.width, Self.size.height)
        scene.add(
            Picture(Self.size.width, Self.size.height, .video) { x, y in [70 + x / 6, 116 + x / 12, 140 - y / 2] })
        scene.top.steps = [.table(table, amount: amount)]
        let planes = try scene.drawn(as: .ycbcr420)
        // A second step makes it go through RGB.
        scene.top.steps.append(.exposure(0))
        try expectNear(planes.allSamples, scene.drawn(as: .ycbcr420).allSamples)
    }

    @Test(arguments: [7.0, 90, -133])
    func rotatedPlanesLieWhereRotatedRGBDoes(degrees: Double) throws {
        var scene = Scene(64, 64)
        scene.add(Picture(96, 96, .video) { x, y in [60 + x + y / 2, 104 + x, 152 - y] }, at: Rect(0, 0, 96, 96))
        scene.top.transform = Transform(degrees: degrees, move: [32, 32]) * Transform(move: [-48, -48])
        let planes = try scene.drawn(as: .ycbcr420)
        // What stays the same from frame to frame is kept in RGB.
        scene.top.staticParts = .picture
        try expectNear(planes.allSamples, scene.drawn(as: .ycbcr420).allSamples)
    }

    @Test func aSteepGradeAfterAWideBlurStaysSharp() throws {
        var scene = Scene(400, 8)
        scene.add(Picture(400, 8) { x, _ in Array(repeating: x < 200 ? 0 : 255, count: 3) })
        scene.top.steps = [.blur(40), .matrix(ColorMatrix(scaling: [100, 100, 100]), offset: [-49.5, -49.5, -49.5])]
        #expect(try scene.drawn().row(4).count { (1...254).contains($0) } <= 2)
    }

    @Test func aGradeAfterAWideBlurIsTheGradeOfItsPixels() throws {
        var scene = Scene(400, 8)
        scene.add(Picture(400, 8) { x, _ in Array(repeating: x < 200 ? 0 : 255, count: 3) })
        scene.top.steps = [.blur(40)]
        let blurred = try scene.drawn().row(4)
        scene.top.steps.append(.matrix(ColorMatrix(scaling: .one), offset: [-0.2, -0.2, -0.2]))
        try expectNear(scene.drawn().row(4), blurred.map { max(0, $0 - 51) })
    }
}
