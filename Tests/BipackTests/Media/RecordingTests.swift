import BipackCore
import BipackMedia
import Foundation
import Testing

/// Video as phones, browsers and broadcasters leave it.
@Suite struct RecordingTests {
    private let space: Workspace
    private let warnings = Warnings()

    init() throws { space = try Workspace() }

    private func hdrSteps(_ values: [UInt8], transfer: String) throws {
        let tags = "-colorspace bt2020nc -color_primaries bt2020 -color_trc \(transfer)"
        try space.clip(
            "a.mp4", frames: 1, options: "-vf scale=out_color_matrix=bt2020,format=yuv420p10le \(tags) -crf 1"
        ) {
            Array(repeating: values[$1 / 16], count: 3)
        }
    }

    /// Black, BT.2408's middle grey of 26 nits, its reference white, and the peak.
    @Test(arguments: [("arib-std-b67", [0, 97, 191, 255]), ("smpte2084", [0, 97, 148, 255])] as [(String, [UInt8])])
    func hdrSitsBesideSDR(transfer: String, values: [UInt8]) throws {
        try hdrSteps(values, transfer: transfer)
        let picture = try space.picture("a.mp4", warnings: warnings)
        expectNear(
            (0..<4).flatMap { picture[16 * $0 + 8, 24] }, [0, 108, 210, 255].flatMap { [$0, $0, $0] }, within: 3)
        #expect(warnings.all.isEmpty)
    }

    @Test(arguments: ["luma", "red"])
    func aMatteIsNotToneMapped(channel: String) throws {
        try hdrSteps([0, 97, 148, 255], transfer: "smpte2084")
        try space.clip("white.mp4", frames: 1) { _, _ in [255, 255, 255] }
        try space.write(
            "p.json",
            #"{"layers": [{"type": "video", "src": "white.mp4", "matte": {"src": "a.mp4", "channel": "\#(channel)"}}]}"#
        )
        try space.run("bipack frame p.json -o out.png")
        expectNear(try space.frames("out.png")[0][40, 24], [148, 148, 148], within: 2)
    }

    @Test func aWideGamutIsConverted() throws {
        let options =
            "-vf scale=out_color_matrix=bt709,format=yuv444p10le -colorspace bt709 -color_primaries smpte432 -crf 1"
        // The second is sRGB's own red.
        try space.clip("a.mp4", frames: 1, options: options) { $1 < 32 ? [200, 100, 60] : [234, 51, 35] }
        let picture = try space.picture("a.mp4")
        expectNear(picture[8, 8] + picture[48, 8], [215, 93, 47, 255, 0, 0], within: 3)
    }

    @Test func interlacedVideoLosesItsComb() throws {
        let moving = "color=black:64x48:r=50:d=1[a];color=white:8x48:r=50[b];[a][b]overlay=x='mod(4*n,48)':shortest=1"
        try space.ffmpeg("-f lavfi -i \"\(moving),interlace=lowpass=0\" -flags +ilme+ildct -g 6 -crf 5 a.mp4")
        let file = try space.open("a.mp4")
        let playing = try file.pictures(warnings: warnings)
        let seeking = try file.pictures(warnings: warnings)
        let played = try (0..<25).map { try playing.picture(at: $0) }
        expectNear(played[3].row(20), played[3].row(21), within: 24)
        for number in [24, 3, 0, 7, 12, 13, 15] {
            #expect(try seeking.picture(at: number).allSamples == played[number].allSamples)
        }
    }

    @Test func aSizeThatChangesIsFittedIntoTheFirst() throws {
        try space.ffmpeg(
            "-f lavfi -i color=white:64x32:d=0.2 a.h264 -s 32x32 -vf setsar=1 -aspect 1 b.h264 -s 128x64 c.h264")
        try space.run("cat a.h264 b.h264 c.h264 > all.h264; bipack render all.h264 -o out.y4m")
        let frames = try space.frames("out.y4m")
        let bright = [2, 7, 12].map { number in (0..<64).filter { frames[number][$0, 16][1] > 127 } }
        #expect(bright == [Array(0..<64), Array(16..<48), Array(0..<64)])
    }

    @Test func aVariableRateKeepsItsTimes() throws {
        let retimed = #"-vf "settb=1/600,setpts=if(lt(N\,10)\,N*20\,200+(N-10)*60)" -pix_fmt yuv420p"#
        try space.numbered("a.mp4", frames: 14, options: retimed + " -fps_mode passthrough -enc_time_base 1/600")
        try space.run("bipack render a.mp4 -o out.y4m")
        #expect(try space.numbers("out.y4m").prefix(19) == Array(0..<10) + [10, 10, 10, 11, 11, 11, 12, 12, 12])
    }

    @Test func aStreamedWebMHasItsLength() throws {
        try space.numbered("a.webm", frames: 30, options: "-c:v libvpx -live 1")
        #expect(try space.open("a.webm").facts.picture?.frames == FrameTimes(count: 30, rate: FrameRate(30)))
    }

    @Test func rotationAndWidePixelsAreApplied() throws {
        try space.ffmpeg("-f lavfi -i color=black:32x48,drawbox=0:0:8:16:white:fill,setsar=2 -frames:v 1 a.mp4")
        var bytes = try space.read("a.mp4")
        // The track header's matrix, set to a quarter turn clockwise.
        let matrix = try #require(bytes.range(of: Data("tkhd".utf8))).upperBound + 40
        bytes.replaceSubrange(
            matrix..<matrix + 20, with: [0, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0, 255, 255, 0, 0, 0, 0, 0, 0])
        try space.write("a.mp4", bytes)
        #expect(try space.open("a.mp4").facts.picture?.size == PixelSize(48, 64))
        #expect(try space.picture("a.mp4").brightBox == [32, 0, 48, 8])
    }

    @Test func coverArtIsNoPicture() throws {
        try space.ffmpeg("-f lavfi -i sine=d=1 -f lavfi -i color=s=8x8:d=0.04 -map 0 -map 1 -c:v png a.mp3")
        #expect(try space.open("a.mp3").facts.picture == nil)
    }

    /// FFmpeg makes a stream of the cover where it finds it, so the streams are not numbered as the tracks are.
    @Test func coverArtMayComeBeforeTheTracks() throws {
        try space.camera("plain.mp4", frames: 10)
        try space.ffmpeg("-f lavfi -i color=s=8x8 -frames:v 1 cover.png")
        try space.ffmpeg("-i plain.mp4 -i cover.png -map 0 -map 1 -c copy -disposition:v:1 attached_pic a.mp4")
        let file = try space.read("a.mp4")
        let movie = try #require(file.firstRange(of: Array("moov".utf8))).upperBound
        let tracks = try #require(file[movie...].firstRange(of: Array("trak".utf8))).lowerBound - 4
        let tags = try #require(file[movie...].firstRange(of: Array("udta".utf8))).lowerBound - 4
        try space.write("a.mp4", file[..<tracks] + file[tags...] + file[tracks..<tags])
        for option in ["--copy", "--no-copy"] {
            try space.run("bipack trim a.mp4 \(option) -o out.mp4 && bipack trim plain.mp4 \(option) -o wanted.mp4")
            #expect(try space.numbers("out.mp4") == Array(0..<10))
            #expect(try space.read("out.mp4") == space.read("wanted.mp4"))
        }
    }

    @Test func alphaThatCannotBeDecodedIsNamed() throws {
        try space.numbered("a.hevc", frames: 2, options: "-pix_fmt yuv420p -c:v libx265 -x265-params log-level=none")
        _ = try space.open("a.hevc", warnings: warnings)
        #expect(warnings.all.isEmpty)
        try space.write("a.hevc", [0, 0, 0, 1, 0x4E, 1, 0xA5, 4, 0, 0, 0x7F, 0x90, 0x80] + space.read("a.hevc"))
        _ = try space.open("a.hevc", warnings: warnings)
        #expect(warnings.all.first?.cause.hasPrefix("is HEVC with alpha") == true)
    }

    @Test func dolbyVisionWithNothingUnderneathIsRefused() throws {
        try space.numbered("a.mp4", frames: 1, options: "-c:v libx265 -x265-params log-level=none \(Workspace.bt709)")
        // The colour tags give their room to a record of profile 5.
        var bytes = try space.read("a.mp4")
        let start = try #require(bytes.range(of: Data("colrnclx".utf8))).lowerBound
        bytes.replaceSubrange(
            start..<start + 15, with: Array("dvcC".utf8) + [1, 0, 5 << 1, 0x1D] + [0, 0, 0, 0, 0, 0, 0])
        try space.write("a.mp4", bytes)
        #expect(problems { try space.open("a.mp4") }.first?.contains("Dolby Vision profile 5") == true)
    }
}
