import BipackCore
import Testing

@Suite struct ColorTests {
    @Test(arguments: YCbCrMatrix.allCases)
    func aMatrixAndItsInverseCancel(matrix: YCbCrMatrix) {
        let back = (matrix.toRGB * matrix.fromRGB) * Components(0.9, 0.4, 0.1)
        expectNear([back.x, back.y, back.z], [0.9, 0.4, 0.1], within: 1e-12)
    }

    /// The code values of pure red in the standards' own tables.
    @Test(arguments: [
        (PictureFormat(model: .ycbcr(.bt709), range: .limited), [63, 102, 240]),
        (PictureFormat(model: .ycbcr(.bt601), range: .limited, chroma: .quarter), [81, 90, 240]),
        (PictureFormat(model: .ycbcr(.bt601), range: .full), [76, 85, 255]),
        (PictureFormat(model: .ycbcr(.bt709), range: .limited, bitDepth: 10, chroma: .quarter), [250, 409, 960]),
        (PictureFormat(model: .ycbcr(.bt2020), range: .limited, bitDepth: 10), [294, 387, 960]),
        (PictureFormat(model: .rgb, bitDepth: 16), [65535, 0, 0]),
    ])
    func redIsRedInEveryFormat(format: PictureFormat, samples: [Int]) throws {
        var scene = Scene(4, 4)
        scene.add(Picture(4, 4, format) { _, _ in samples })
        try expectNear(scene.drawn()[1, 1], [255, 0, 0])
        try expectNear(scene.drawn(as: .ycbcr420)[1, 1], [63, 102, 240])
    }

    @Test func greyHasNoChroma() throws {
        var scene = Scene(2, 2)
        scene.add(Picture(2, 2, PictureFormat(model: .gray, bitDepth: 4)) { _, _ in [5] })
        #expect(try scene.drawn()[0, 0] == [85, 85, 85])
        #expect(try scene.drawn(as: .ycbcr420)[0, 0] == [89, 128, 128])
    }

    @Test(arguments: [(0.5, [128, 128, 128, 144, 160, 160]), (1.0, [128, 128, 128, 136, 152, 160])])
    func chromaIsReadWhereItIsSited(x: Double, cr: [Int]) throws {
        let grid = SampleGrid(spacing: PixelSize(2, 2), origin: [x, 1])
        var scene = Scene(6, 2)
        scene.add(
            Picture(6, 2, PictureFormat(model: .ycbcr(.bt601), chroma: grid)) { x, _ in [100, 128, x < 2 ? 128 : 160] })
        try expectNear(scene.drawn().row(0), cr.map { 100 + Int(1.402 * Double($0 - 128) + 0.5) })
    }
}
