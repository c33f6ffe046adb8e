import BipackCore
import BipackEngine
import BipackMedia
import BipackProject
import Foundation
import Testing

/// The forms in which renderers, scanners and design tools save pictures.
@Suite struct PictureFormTests {
    private let space: Workspace
    private let warnings = Warnings()

    init() throws { space = try Workspace() }

    private func pixel(of file: some Sequence<UInt8>) throws -> [Int] {
        try space.write("a", Data(file))
        return try space.picture("a", as: .rgba, warnings: warnings)[1, 1]
    }

    private func svg(_ body: String, sides: String = #"width="4" height="4""#) -> [UInt8] {
        Array(#"<svg xmlns="http://www.w3.org/2000/svg" \#(sides)>\#(body)</svg>"#.utf8)
    }

    /// Tag 338 says whether alpha is multiplied in, and 322 to 325 lay the picture out as one tile.
    @Test(
        arguments: [
            ([100, 50, 0, 128], [338: 1], [199, 100, 0, 128]), ([100, 50, 0, 128], [338: 2], [100, 50, 0, 128]),
            ([100, 50, 0, 128], [338: 0], [100, 50, 0, 255]), ([64, 128], [262: 1, 338: 1], [128, 128, 128, 128]),
            ([9, 99, 200], [322: 16, 323: 16, 324: 8, 325: 768], [9, 99, 200, 255]),
            ([55], [262: 0], [200, 200, 200, 255]),
        ] as [([UInt8], [Int: Int], [Int])])
    func tiff(samples: [UInt8], tags: [Int: Int], wanted: [Int]) throws {
        expectNear(try pixel(of: ImageFiles.tiff(samples, tags: tags)), wanted, within: 2)
        #expect(warnings.all.isEmpty)
    }

    @Test(arguments: [[339: 2], [322: 32_768, 323: 32_768, 324: 8, 325: 768]])
    func aTIFFThatWouldBeMisreadOrHugeIsRefused(tags: [Int: Int]) {
        #expect(problems { try pixel(of: ImageFiles.tiff([1, 2, 3], tags: tags)) }.count == 1)
    }

    @Test(
        arguments: [
            (["R": 0.18, "G": 0.5, "B": 9], [118, 188, 255, 255]), (["Y": 0.18], [118, 118, 118, 255]),
            (["R": 0.09, "G": 0.5, "B": 0, "A": 0.5], [118, 255, 0, 128]),
            (
                ["View.Combined.R": 1, "View.Combined.G": 0.18, "View.Combined.B": 0, "View.Depth.Z": 7],
                [255, 118, 0, 255]
            ),
        ] as [([String: Float], [Int])])
    func exrIsLinearAndPremultiplied(channels: [String: Float], wanted: [Int]) throws {
        expectNear(try pixel(of: ImageFiles.exr(channels)), wanted, within: 2)
        #expect(warnings.all.isEmpty)
    }

    /// Half of sRGB's red, by the first column of the matrix from sRGB to ACEScg.
    @Test func anEXRsPrimariesAreConverted() throws {
        let acesCG: [Float] = [0.713, 0.293, 0.165, 0.83, 0.128, 0.044, 0.32168, 0.33767]
        let file = ImageFiles.exr(["R": 0.3066, "G": 0.0351, "B": 0.0103], primaries: acesCG)
        expectNear(try pixel(of: file), [188, 0, 0, 255], within: 3)
    }

    @Test(
        arguments: [
            (2, [0, 50, 100], [100, 50, 0, 255]), (2, [0, 50, 100, 0], [100, 50, 0, 255]),
            (3, [70, 128], [70, 70, 70, 128]),
        ]
            as [(UInt8, [UInt8], [Int])])
    func targaIsKnownByItsHeader(type: UInt8, samples: [UInt8], wanted: [Int]) throws {
        let header = [0, 0, type, 0, 0, 0, 0, 0, 0, 0, 0, 0, 4, 0, 4, 0, UInt8(8 * samples.count), type == 3 ? 8 : 0]
        expectNear(try pixel(of: header + repeatElement(samples, count: 16).joined()), wanted, within: 2)
    }

    @Test(
        arguments: [([9, 16, 0, 1], 148, 210), ([1, 8, 0, 1], 46, 118), ([1, 1, 0, 0], 235, 255)]
            as [([UInt8], UInt8, Int)])
    func aPNGsColourTagsCount(tags: [UInt8], grey: UInt8, wanted: Int) throws {
        try space.clip("a.png", frames: 1, options: "") { _, _ in [grey, grey, grey] }
        let file = ImageFiles.png(try space.read("a.png"), adding: "cICP", tags)
        expectNear(try pixel(of: file), [wanted, wanted, wanted, 255], within: 3)
    }

    @Test func anAnimatedAVIFKeepsItsAlpha() throws {
        let source = "-f lavfi -i color=red@0.5:16x16:r=5:d=0.4,format=yuva444p"
        let tracks = "-filter_complex 'split[a][b];[a]format=yuv444p[c];[b]alphaextract,setparams=range=pc[d]'"
        try space.ffmpeg("\(source) \(tracks) -map [c] -map [d] -cpu-used 8 a.avif")
        #expect(try space.open("a.avif").facts.picture?.kind == .animatedImage)
        expectNear(try space.picture("a.avif", at: 1, as: .rgba)[8, 8], [255, 0, 0, 127], within: 5)
    }

    @Test(arguments: [
        #"<rect width="4" height="4" fill="var(--fill-0, red)"/>"#,
        #"<style>:root{ /* brand */ --a:red }</style><desc>Slab(2)</desc><rect width="4" height="4" fill="var( --a )"/>"#,
        #"<g style='--a:red'><rect width="4" height="4" fill="var(--a)"/></g>"#,
        #"<style>:root{--a: red; --b: var(--a)}</style><rect width="4" height="4" style="fill:var(--b, blue)"/>"#,
        #"<rect width="4" height="4" style="fill:red;fill:color(display-p3 0.92 0.2 0.14)"/>"#,
    ])
    func aDesignToolsSVGIsDrawn(body: String) throws {
        #expect(try pixel(of: svg(body)) == [255, 0, 0, 255] && warnings.all.isEmpty)
    }

    @Test(arguments: [("a.png", "img/png"), ("a.webp", "image/webp"), ("a.gif", "image/jpeg")])
    func anEmbeddedPictureIsKnownByItsContent(name: String, label: String) throws {
        try space.ffmpeg("-f lavfi -i color=white:8x8,format=rgb24 -frames:v 1 \(name)")
        let link = try "data:\(label);base64," + space.read(name).base64EncodedString()
        expectNear(
            try pixel(of: svg(#"<image width="4" height="4" href="\#(link)"/>"#)), [255, 255, 255, 255], within: 4)
    }

    @Test(arguments: [
        #"<foreignObject width="4" height="4"/>"#, #"<rect fill="lab(54 81 70)"/>"#, "<animate/>",
        #"<rect style="fill:hwb(0 0% 0%)"/>"#, #"<text x="0 2">ab</text>"#,
    ])
    func whatOnlyABrowserDrawsIsNamed(body: String) throws {
        _ = try pixel(of: svg(body))
        #expect(warnings.all.first?.cause.hasSuffix("which only a browser shows as meant") == true)
    }

    @Test func anSVGsMissingSideFollowsFromItsViewBox() throws {
        try space.write("a.svg", Data(svg("", sides: #"width="400" viewBox="0 0 24 12""#)))
        #expect(try space.open("a.svg").facts.picture?.size == PixelSize(400, 200))
    }

    @Test func aPhotographThatShowsSmallIsHeldSmall() throws {
        try space.ffmpeg("-f lavfi -i color=black:1600x800,drawbox=0:0:800:800:white:fill -frames:v 1 a.png")
        let text = #"{"width": 100, "height": 50, "layers": [{"type": "image", "src": "\#(space.folder)a.png"}]}"#
        let environment = RenderEnvironment(resources: JobResources(warnings: warnings), code: CustomCode(), threads: 1)
        let plan = try Document(JSON(parsing: text)).prepare(in: environment).timeline.plan(ofFrame: 0)
        #expect(plan.sourceFrames.map(\.drawnSize) == [PixelSize(200, 100)])
        try space.write("p.json", text)
        try space.run("bipack frame p.json -o out.png")
        #expect(try space.picture("out.png").brightBox == [0, 0, 50, 50])
    }

    @Test func anUnscaledPictureKeepsItsPixelsUnlessAFractionIsAskedFor() throws {
        let centred = try prepared(#"{"width": 161, "height": 91, "layers": [{"type": "image", "src": "s.png"}]}"#)
        #expect(try Set(centred.drawn().allSamples) == [0, 255])
        #expect(
            try Set(staged(#"{"type": "image", "src": "s.png", "position": [80.5, 45]}"#).drawn().allSamples).count > 2)
    }
}
