import Foundation
import Testing

struct CopiedVideoTests {
    private static let gops = Workspace.gopsOf10
    private let work: Workspace

    init() throws { work = try Workspace() }

    /// A box in the corner of frames 22 to 24.
    private func writeProject(_ source: String, keys: String = "") throws {
        let box =
            ##"{"type": "color", "color": "#2060c0", "size": [16, 16], "position": "topLeft", "start": "22f", "duration": "3f"}"##
        try work.write("p.json", #"{\#(keys)"layers": [{"type": "video", "src": "\#(source)"}, \#(box)]}"#)
    }

    private func expectBox(in name: String, sourceLocation: SourceLocation = #_sourceLocation) throws {
        let frames = try work.frames(name)
        let hasBox = { (frame: Raster) in zip(frame[8, 10], [0x20, 0x60, 0xC0]).allSatisfy { abs($0 - $1) <= 6 } }
        #expect(
            frames.indices.filter { hasBox(frames[$0]) } == [22, 23, 24], "\(frames[23][8, 10])",
            sourceLocation: sourceLocation)
    }

    @Test(arguments: [
        ("a.mp4", "-profile:v baseline", 10), ("a.mp4", "-profile:v main", 10), ("a.mp4", "-pix_fmt yuv420p10le", 10),
        ("a.mp4", "-pix_fmt yuv444p", 10),
        ("a.mp4", "-vf scale=out_range=pc -pix_fmt yuvj420p -colorspace smpte170m", 10),
        ("a.mov", "-vf scale=out_color_matrix=bt709 \(Workspace.bt709)", 10), ("a.webm", "-keyint_min 10", 10),
        ("a.webm", "-keyint_min 10 -vf scale=63:47,setsar=1", 10), ("a.mp4", "-c:v libvpx-vp9 -keyint_min 10", 10),
        ("a.mov", "-c:v prores_ks -profile:v 1 -pix_fmt yuv422p10le", 3), ("a.mkv", "-c:v ffv1", 10),
        ("a.mkv", "-c:v ffv1 -level 1 -coder 1 -context 1 -pix_fmt bgr0", 10),
        ("a.mkv", "-c:v ffv1 -level 3 -g 1 -slices 6 -context 1 -coder 1 -pix_fmt yuv422p10le", 3),
    ])
    func drawnFramesTakeTheSourcesFormat(name: String, options: String, encoded: Int) throws {
        let out = "out" + name.dropFirst()
        try work.camera(name, frames: 40, options: "\(Self.gops) \(options)")
        try writeProject(name)
        #expect(
            try work.report("render p.json --copy -o \(out)").frames == .init(copied: 40 - encoded, encoded: encoded))
        // FFmpeg's versions name FFV1 differently in Matroska.
        let tag = name.hasSuffix("mkv") ? "" : ",codec_tag_string"
        let fields =
            "codec_name,profile,width,height,pix_fmt,color_range,color_space,color_primaries,color_transfer" + tag
        #expect(try work.facts(out, fields) == work.facts(name, fields))
        #expect(try work.digests(out).suffix(10) == work.digests(name).suffix(10))
        #expect(try work.numbers(out) == Array(0..<40))
        try expectBox(in: out)
        try work.expectPlays(out, seekingTo: [21, 33])
    }

    @Test(arguments: ["yuv420p", "yuv444p10le"])
    func losslessH264StaysLossless(format: String) throws {
        try work.camera("a.mp4", frames: 30, options: "\(Self.gops) -x264-params qp=0 -pix_fmt \(format)")
        #expect(try work.report("trim a.mp4 --from 5f --to 25f -o out.mp4").frames == .init(copied: 10, encoded: 10))
        #expect(try work.digests("out.mp4") == Array(work.digests("a.mp4")[5..<25]))
    }

    @Test func aFileWithoutTimestampsIsNotCopied() throws {
        try work.camera("a.h264", frames: 20)
        #expect(try work.report("trim a.h264 -o out.mp4").reason == "a.h264 does not give each frame a time of its own")
    }

    @Test func anUntouchedFrameThatIsEncodedKeepsItsDepth() throws {
        try work.ffmpeg(
            "-f lavfi -i testsrc2=s=64x48:d=1,format=yuv444p16,boxblur -c:v ffv1 -pix_fmt yuv422p10le a.mkv")
        #expect(try work.report("trim a.mkv --from 3f -o out.mkv").frames == .init(copied: 13, encoded: 9))
        #expect(try work.digests("out.mkv") == Array(work.digests("a.mkv")[3...]))
    }

    @Test(arguments: [[0, 1, -1, 0], [-1, 0, 0, -1], [0, -1, 1, 0], [-1, 0, 0, 1], [0, 1, 1, 0]] as [[Int32]])
    func aRotatedSourceKeepsItsTagAndItsOverlayUpright(matrix: [Int32]) throws {
        try work.camera("a.mp4", frames: 40)
        var bytes = try work.read("a.mp4")
        let start = try #require(bytes.firstRange(of: Data("tkhd".utf8))).upperBound + 40
        let numbers = [matrix[0], matrix[1], 0, matrix[2], matrix[3]].flatMap {
            withUnsafeBytes(of: ($0 << 16).bigEndian, Array.init)
        }
        bytes.replaceSubrange(start..<start + numbers.count, with: numbers)
        try work.write("a.mp4", bytes)
        try writeProject("a.mp4")
        #expect(try work.report("render p.json --copy -o out.mp4").frames.copied == 30)
        try work.run("bipack render p.json --crf 8 -o plain.mp4 && bipack render out.mp4 --crf 8 -o upright.mp4")
        #expect(try work.facts("out.mp4", "width") == ["64"])
        #expect(try zip(work.frames("upright.mp4"), work.frames("plain.mp4")).allSatisfy { $0.distance(to: $1) < 6 })
        #expect(try work.report("render p.json --copy -o out.mkv").reason?.contains("rotated") == true)
    }

    @Test(arguments: ["cpu", "gl"])
    func pixelsThatAreNotSquareStaySo(renderer: String) throws {
        try work.camera("a.mp4", frames: 40, options: "\(Self.gops) -vf setsar=2")
        try writeProject("a.mp4")
        #expect(try work.report("render p.json --copy --renderer \(renderer) -o out.mp4").frames.copied == 30)
        #expect(try work.facts("out.mp4", "width,sample_aspect_ratio") == ["64", "2:1"])
        let frame = try work.frames("out.mp4")[23]
        #expect(abs(frame[4, 10][2] - 0xC0) < 10 && abs(frame[12, 4][2] - 125) < 25)
    }

    @Test func proResKeepsItsAlpha() throws {
        try work.camera(
            "a.mov", frames: 30,
            options: "-vf format=rgba,colorchannelmixer=aa=0.5 -c:v prores_ks -profile:v 4 -pix_fmt yuva444p10le")
        try writeProject("a.mov", keys: #""background": "transparent", "#)
        #expect(try work.report("render p.json --copy -o out.mov").frames.copied == 27)
        #expect(try work.frames("out.mov", format: "rgba").allSatisfy { abs($0[40, 30][3] - 128) <= 2 })
        #expect(try work.report("trim a.mov --from 5f -o out.mov").frames.copied == 25)
        #expect(try work.report("render p.json --copy -o out.mkv").reason == "a.mov has alpha, and the output has none")
    }

    @Test func unevenTimesAreKeptWhereTheyAreCopied() throws {
        let uneven = #"-vf 'settb=1/600,setpts=N*20+3*eq(mod(N\,5)\,2)' -fps_mode passthrough -enc_time_base 1/600"#
        try work.camera("a.mp4", frames: 40, options: "\(Self.gops) \(uneven)")
        try writeProject("a.mp4")
        #expect(try work.report("render p.json --copy -o out.mp4").frames.copied == 30)
        let late = [2, 7, 12, 17, 32, 37]
        let expected = (0..<40).map { (frame: Int) -> Double in Double(frame) / 30 + (late.contains(frame) ? 0.005 : 0)
        }
        #expect(try zip(work.times("out.mp4"), expected).allSatisfy { abs($0 - $1) < 1e-5 })
        try work.expectPlays("out.mp4")
    }

    /// Many phones record a little off the usual rates. At the usual rate, a frame would be dropped now and then.
    @Test func aTrimKeepsEveryFrameOfAClipThatRunsALittleFast() throws {
        let uneven =
            #"-vf 'settb=1/10000,setpts=N*329+9*eq(mod(N\,7)\,2)' -fps_mode passthrough -enc_time_base 1/10000"#
        try work.camera("a.mp4", frames: 200, options: "\(Self.gops) \(uneven)")
        #expect(try work.report("trim a.mp4 --from 10f -o out.mp4").frames == .init(copied: 190))
        let times = try work.times("a.mp4")
        #expect(try zip(work.times("out.mp4"), times[10...]).allSatisfy { abs($0 + times[10] - $1) < 1e-5 })
    }

    @Test func slowMotionFromAFasterClipIsCopied() throws {
        try work.camera("a.mp4", frames: 20, fps: "60")
        try work.write("p.json", #"{"fps": 30, "layers": [{"type": "video", "src": "a.mp4", "speed": 0.5}]}"#)
        #expect(try work.report("render p.json --copy -o out.mp4").frames.copied == 20)
        #expect(try abs(work.times("out.mp4")[15] - 0.5) < 1e-5)
    }

    @Test func theHeaderHasOneEntryAndEachJoinRepeatsItsSets() throws {
        try work.camera("a.mp4")
        try work.run("bipack trim a.mp4 --from 5f --to 55f -o once.mp4")
        #expect(try work.report("trim once.mp4 --from 7f -o out.mp4").frames == .init(copied: 35, encoded: 8))
        let trace = try work.run("ffmpeg -i out.mp4 -c copy -bsf:v trace_headers -f null -").errors
        let ids = trace.matches(of: /Sequence Parameter Set[\s\S]*?seq_parameter_set_id +\d+ = (\d+)/).map { Int($0.1) }
        #expect(ids == [0, 1, 2, 0, 1], "the header's, and the source's after the join")
        #expect(try work.facts("out.mp4", "codec_tag_string") == ["avc1"])
        #expect(try work.numbers("out.mp4") == Array(12..<55))
        try work.expectPlays("out.mp4", seekingTo: [3, 9, 41])
    }

    /// Uneven times, B-frames and Opus's shortest packets make the index as large as it gets.
    @Test func aLargeFileHasItsIndexFirstInRoomThatWasLeftForIt() throws {
        let noise =
            "-f lavfi -i 'color=gray:s=320x180:r=30:d=3,noise=alls=100:allf=t,settb=1/600,setpts=N*20+mod(N*N\\,5)'"
        let options =
            "-fps_mode passthrough -enc_time_base:v 1/600 -preset veryfast -qp 1 -g 4 -c:a libopus -frame_duration 2.5"
        try work.ffmpeg("\(noise) -f lavfi -i sine=d=3 \(options) a.mp4")
        let report = try work.report("trim a.mp4 -o out.mp4")
        #expect(report.frames == .init(copied: 90) && report.sound == "copied")
        let bytes = try work.read("out.mp4")
        let places = try ["moov", "free", "mdat"].map { try #require(bytes.firstRange(of: Data($0.utf8))).lowerBound }
        #expect(places == places.sorted() && places[2] - places[1] > 16_000 && places[2] < bytes.count / 50)
        #expect(try work.digests("out.mp4") == work.digests("a.mp4"))
    }

    @Test func sourcesWhoseSetsCollideAreNotBothCopied() throws {
        try work.camera("a.mp4", frames: 20)
        try work.camera("b.ts", frames: 30, from: 20)
        try work.camera("c.mp4", frames: 20, from: 50, options: "\(Self.gops) -crf 25")
        try work.camera("d.mp4", frames: 20, from: 70, options: "\(Self.gops) -crf 25 -bf 0 -x264-params sps-id=1")
        let report = try work.report("join a.mp4 b.ts c.mp4 d.mp4 -o out.mp4")
        #expect(report.frames == .init(copied: 70, encoded: 20) && report.reason == nil)
        #expect(
            report.warnings == [
                "c.mp4: differs from b.ts in its encoder's settings, so it is encoded and not copied"
            ])
        #expect(try work.numbers("out.mp4") == Array(0..<90))
        try work.expectPlays("out.mp4", seekingTo: [22, 55, 75])
    }

    @Test func aGOPThatAnEditListCutsIntoIsEncoded() throws {
        try work.camera("whole.mp4")
        try work.ffmpeg("-ss 0.5 -i whole.mp4 -c copy a.mp4")
        #expect(try work.report("trim a.mp4 -o out.mp4").frames == .init(copied: 40, encoded: 5))
        #expect(try work.numbers("out.mp4") == Array(15..<60) && work.packets("out.mp4").count == 45)
    }

    @Test(arguments: ["mp4", "ts"])
    func hevcIsCopiedOnlyWhereNothingIsEncoded(type: String) throws {
        let hevc = "-c:v libx265 -pix_fmt yuv420p10le -g 10"
        try work.camera("a.\(type)", frames: 30, options: hevc)
        try work.camera("b.mp4", frames: 20, from: 30, options: hevc)
        #expect(try work.report("join a.\(type) b.mp4 -o out.mp4").frames == .init(copied: 50))
        #expect(try work.digests("out.mp4") == work.digests("a.\(type)") + work.digests("b.mp4"))
        #expect(try work.facts("out.mp4", "codec_tag_string") == ["hvc1"])
        let report = try work.report("trim a.\(type) --from 5f -o out.mp4")
        #expect(report.frames == .init(encoded: 25) && report.reason?.contains("cannot be joined") == true)
        #expect(try work.facts("out.mp4", "codec_tag_string,pix_fmt") == ["hvc1", "yuv420p10le"])
        #expect(try work.numbers("out.mp4") == Array(5..<30))
    }

    @Test func noCopyStartsWithFramesThatShowBeforeTheirKeyFrame() throws {
        let leading = "-x265-params log-level=none:radl=2:open-gop=0:keyint=10:min-keyint=10:scenecut=0:b-adapt=0"
        try work.camera("a.mp4", frames: 40, options: "-c:v libx265 \(leading)")
        #expect(try work.report("trim a.mp4 -o out.mp4").frames == .init(copied: 40))
        #expect(try work.digests("out.mp4") == work.digests("a.mp4"))
        #expect(try work.report("trim a.mp4 --from 8f --to 28f -o out.mp4").frames == .init(encoded: 20))
        #expect(try work.numbers("out.mp4") == Array(8..<28))
    }

    @Test(arguments: [
        ("-x264-params open-gop=1:b-adapt=0", "-o out.mp4", "no closed GOP of a.mkv is shown whole"),
        ("-flags +ildct", "-o out.mp4", "a.mkv is interlaced"), ("-c:v mpeg4", "-o out.mp4", "a.mkv is mpeg4"),
        ("-color_primaries bt2020", "-o out.mp4", "is sdr bt2020, and the project converts it"),
        ("", "--scale 0.5 -o out.mp4", "the output is 32×24"),
        ("", "--codec ffv1 -o out.mkv", "ffv1 was asked for"), ("", "--bitrate 1M -o out.mp4", "bit rate"),
        ("", "--crf 0 -o out.mp4", "lossless"), ("", "--preset ultrafast -o out.webm", "not copied into .webm"),
        ("", "-o out.y4m", ".y4m cannot hold"),
    ])
    func whatCannotBeCopiedIsAnOrdinaryExportWithOneWarning(source: String, options: String, cause: String) throws {
        try work.camera("a.mkv", frames: 30, options: "\(Self.gops) \(source)")
        let report = try work.report("render a.mkv --from 5f --copy \(options)")
        let reason = try #require(report.reason)
        #expect(reason.contains(cause) && report.warnings == ["nothing is copied: " + reason])
        #expect(report.frames == .init(encoded: 25))
        let name = String(options.split(separator: " ").last ?? "")
        let digests = try work.digests(name)
        try work.run("bipack render a.mkv --from 5f \(options)")
        #expect(try work.digests(name) == digests)
    }

    @Test(arguments: [
        ("ts", "-crf 30", "two meanings"), ("ts", "-s 32x24 -x264-params sps-id=1", "changes its size"),
        ("webm", "-s 32x24", "changes its size"),
    ])
    func aStreamThatChangesMidwayIsNotCopied(type: String, change: String, cause: String) throws {
        try work.camera("a.\(type)", frames: 20)
        try work.camera("b.\(type)", frames: 20, options: "\(Self.gops) \(change)")
        try work.write("list.txt", "file a.\(type)\nfile b.\(type)")
        try work.ffmpeg("-f concat -i list.txt -c copy both.\(type)")
        #expect(try work.report("trim both.\(type) -o out.mkv").reason?.contains(cause) == true)
    }

    @Test func anEarlyX264sFullChromaIsNotCopied() throws {
        try work.camera("a.mp4", frames: 20, options: "\(Self.gops) -pix_fmt yuv444p -x264-params 8x8dct=0")
        var bytes = try work.read("a.mp4")
        let build = try #require(bytes.firstRange(of: Data("x264 - core ".utf8))).upperBound
        bytes.replaceSubrange(build..<build + 3, with: "148".utf8)
        try work.write("a.mp4", bytes)
        #expect(try work.report("trim a.mp4 --from 10f -o out.mp4").reason?.contains("early x264") == true)
    }
}
