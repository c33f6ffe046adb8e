import BipackCore
import BipackMedia
import Foundation
import Testing

@Suite struct ImageTests {
    private let space: Workspace
    private let warnings = Warnings()

    init() throws { space = try Workspace() }

    private func flat(_ name: String, _ color: [UInt8], options: String = "-q:v 1 -pix_fmt yuvj444p") throws -> Data {
        try space.clip(name, frames: 1, options: options) { _, _ in color }
        return try space.read(name)
    }

    @Test func gifDisposalIsAsInBrowsers() throws {
        let frames: [ImageFiles.GIFFrame] = [
            .init(pixels: [0, 0, 0]), .init(left: 1, pixels: [1, 3], disposal: 3),
            .init(left: 2, pixels: [2, 2, 2], disposal: 2), .init(pixels: [3]),
        ]
        try space.write("a.gif", ImageFiles.gif(width: 4, frames))
        let reader = try space.open("a.gif").pictures(warnings: warnings)
        let letters = [[255, 0, 0, 255]: "r", [0, 255, 0, 255]: "g", [0, 0, 255, 255]: "b", [0, 0, 0, 0]: "."]
        let shown = try [0, 1, 2, 3, 1].map { number in
            let picture = try reader.picture(at: number)
            return (0..<4).map { letters[picture[$0, 0]] ?? "?" }.joined()
        }
        #expect(shown == ["rrr.", "rgr.", "rrbb", "rr..", "rgr."])
        #expect(warnings.all.isEmpty)
    }

    @Test func aDelayOf10MillisecondsOrLessIs100() throws {
        let frames = [0, 1, 2, 50, 3].map { ImageFiles.GIFFrame(pixels: [0], centiseconds: $0) }
        try space.write("a.gif", ImageFiles.gif(width: 1, frames))
        let times = try #require(space.open("a.gif").facts.picture?.frames)
        #expect((0..<5).map(times.start) + [times.duration] == [0, 10, 20, 22, 72, 75].map { Rational($0, 100) })
    }

    @Test(arguments: [("a.gif", ""), ("a.apng", ""), ("a.webp", "-c:v libwebp_anim -lossless 1")], [25, 100])
    func animationsPlayAndSeek(file: (name: String, options: String), fps: Int) throws {
        try space.numbered(file.name, frames: 12, fps: "\(fps)", options: file.options)
        let opened = try space.open(file.name)
        #expect(opened.facts.picture?.kind == .animatedImage)
        #expect(opened.facts.picture?.frames.start(ofFrame: 10) == (fps == 25 ? Rational(2, 5) : 1))
        let reader = try opened.pictures(warnings: warnings)
        let order = [0, 1, 11, 4, 4, 5, 0]
        #expect(try order.map { try reader.picture(at: $0).shown().number } == order)
    }

    @Test(arguments: [
        ("a.webp", "-lossless 1"),
        ("a.avif", "\(Workspace.bt709) -vf scale=out_color_matrix=bt709,format=yuv420p -crf 2"),
    ])
    func stillsKeepTheirColour(name: String, options: String) throws {
        _ = try flat(name, [200, 40, 90], options: options)
        #expect(try space.open(name).facts.picture?.kind == .still)
        expectNear(try space.picture(name)[30, 20], [200, 40, 90], within: 3)
    }

    /// Where the stored top left corner ends up, as 0 for left or top and 1 for right or bottom.
    @Test(
        arguments: zip(UInt8(1)..., [[0, 0], [1, 0], [1, 1], [0, 1], [0, 0], [1, 0], [1, 1], [0, 1]]).map { ($0, $1) })
    func exifTurnsPhotos(code: UInt8, corner: [Int]) throws {
        try space.ffmpeg(
            "-f lavfi -i color=black:64x48,drawbox=0:0:16:16:white:fill -frames:v 1 a.jpg -frames:v 1 a.png")
        let exif = ImageFiles.exif(orientation: code)
        try space.write("a.jpg", ImageFiles.jpeg(space.read("a.jpg"), adding: 0xE1, "Exif\0\0", exif))
        try space.write("a.png", ImageFiles.png(space.read("a.png"), adding: "eXIf", exif))
        let size = code > 4 ? PixelSize(48, 64) : PixelSize(64, 48)
        let left = corner[0] * (size.width - 16)
        let top = corner[1] * (size.height - 16)
        for picture in try ["a.jpg", "a.png"].map({ try space.picture($0) }) {
            #expect(picture.size == size)
            #expect(picture.brightBox == [left, top, left + 16, top + 16])
        }
    }

    @Test func profilesAreApplied() throws {
        // By hand: 200, 100, 60 is the light 0.578, 0.127, 0.045, which in sRGB's primaries is 0.679, 0.109, 0.028.
        let photo = try flat("a.jpg", [200, 100, 60])
        try space.write("p3.jpg", ImageFiles.jpeg(photo, withProfile: ImageFiles.displayP3))
        expectNear(try space.picture("p3.jpg")[9, 9], [215, 93, 47], within: 3)
        try space.write("grey.jpg", ImageFiles.jpeg(flat("b.jpg", [55, 55, 55]), withProfile: ImageFiles.linearGrey))
        expectNear(try space.picture("grey.jpg")[9, 9], [128, 128, 128], within: 2)

        try space.write("srgb.jpg", ImageFiles.jpeg(photo, withProfile: ImageFiles.sRGB))
        #expect(try space.open("srgb.jpg").facts.picture?.format.profile == nil)
        try space.write("broken.jpg", ImageFiles.jpeg(photo, withProfile: Array(ImageFiles.displayP3.prefix(140))))
        expectNear(try space.picture("broken.jpg", warnings: warnings)[9, 9], [200, 100, 60], within: 2)
        #expect(warnings.all.map(\.cause) == ["its colour profile cannot be used, so it is read as sRGB"])
    }

    @Test func inksWithoutAProfileAreAGuess() throws {
        try space.write("a.jpg", ImageFiles.cmykJPEG([255, 128, 0, 204]))
        expectNear(try space.picture("a.jpg", warnings: warnings)[4, 4], [204, 102, 0], within: 2)
        #expect(warnings.all.first?.cause.hasPrefix("is CMYK") == true)
    }

    @Test func aDrawingIsSharpAtAnySize() throws {
        try space.write(
            "a.svg",
            #"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 2 1"><path d="M0 0h1v1H0" fill="red"/></svg>"#)
        try space.write(
            "p.json", #"{"width": 128, "height": 64, "layers": [{"type": "image", "src": "a.svg", "fit": "fill"}]}"#)
        try space.run("bipack frame p.json -o out.png")
        let frame = try space.frames("out.png")[0]
        #expect([frame[63, 32], frame[64, 32]] == [[255, 0, 0], [0, 0, 0]])
    }

    @Test func aDrawingLoadsNoOtherFile() throws {
        _ = try flat("other.png", [255, 255, 255], options: "")
        let links = ["other.png", space.folder + "other.png", "file://\(space.folder)other.png"]
        let images = links.map { #"<image width="8" height="8" href="\#($0)"/>"# }.joined()
        try space.write("a.svg", #"<svg xmlns="http://www.w3.org/2000/svg" width="8" height="8">\#(images)</svg>"#)
        #expect(try space.picture("a.svg", as: .rgba, warnings: warnings).allSamples.allSatisfy { $0 == 0 })
        #expect(warnings.all.map(\.cause) == ["links to other files, which are left out"])
    }

    @Test(arguments: ["a.gif", "a.webp", "a.jpg", "a.png", "a.avif"])
    func aPictureThatIsCutShortIsNeverSilent(name: String) throws {
        try space.ffmpeg("-f lavfi -i testsrc2=128x96 -frames:v 1 \(name)")
        try space.write(name, space.read(name).dropLast(space.read(name).count / 4))
        #expect(problems { try space.picture(name, warnings: warnings) }.count + warnings.all.count > 0)
    }

    @Test func aHugePictureIsRefusedBeforeItIsDecoded() throws {
        var gif = ImageFiles.gif(width: 255, [.init(pixels: [0])])
        gif.replaceSubrange(6..<10, with: [255, 255, 255, 255])
        try space.write("a.gif", gif)
        var png = try flat("a.png", [0, 0, 0], options: "")
        png.replaceSubrange(16..<24, with: [0x7F, 255, 255, 255, 255, 255, 255, 255])
        try space.write("a.png", png)
        for name in ["a.gif", "a.png"] {
            let outcome = try space.shell("bipack frame \(name) -o out.png")
            #expect(outcome.status == 2 && outcome.errors.hasSuffix("past the limit of 256 million pixels\n"))
        }
    }
}
