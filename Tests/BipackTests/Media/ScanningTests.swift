import BipackCore
import BipackMedia
import Foundation
import Testing

/// What the scan of a file finds of its times, its shape and its damage.
@Suite struct ScanningTests {
    private let space: Workspace
    private let warnings = Warnings()

    init() throws { space = try Workspace() }

    @Test(arguments: [0, 3600]) func aJumpInATransportStreamIsClosed(offset: Int) throws {
        try space.numbered("a.ts", frames: 20, options: "-c:v libx264 -pix_fmt yuv420p -g 10")
        try space.ffmpeg("-i a.ts -vf negate -c:v libx264 -g 10 -output_ts_offset \(offset) b.ts")
        try space.write("c.ts", space.read("a.ts") + space.read("b.ts"))
        let file = try space.open("c.ts", warnings: warnings)
        #expect(file.facts.picture?.frames == FrameTimes(count: 40, rate: FrameRate(30)))
        let reader = try file.pictures(warnings: warnings)
        #expect(try [33, 5, 19, 20].map { try reader.picture(at: $0).shown().number } == [255 - 13, 5, 19, 255])
        #expect(warnings.all.isEmpty)
    }

    @Test func theSoundOfJoinedStreamsStaysWithItsPictures() throws {
        let inputs = "-f lavfi -i color=s=16x16:d=3 -f lavfi -i sine=d=3:r=48000"
        try space.ffmpeg("\(inputs) -an silent.ts -t 1 -c:a aac aac.ts -t 1 -c:a ac3 ac3.ts")
        try space.run("cat aac.ts silent.ts aac.ts >a.ts; cat silent.ts aac.ts >b.ts; cat aac.ts ac3.ts >c.ts")
        for (name, heard) in [("a.ts", [0, 4]), ("b.ts", [3])] {
            let mix = try space.mix(#"{"type": "video", "src": "\#(name)"}"#).samples
            let seconds = stride(from: 24_000, to: mix.count - 1000, by: 48_000).filter {
                Array(mix[$0..<$0 + 1000]).peak > 0.05
            }
            #expect(seconds.map { $0 / 48_000 } == heard)
        }
        #expect(try space.mix(#"{"type": "video", "src": "c.ts"}"#).errors.contains("its sound is damaged"))
    }

    @Test func paddingIsNoHoleAndAShortCutIsNamed() throws {
        let source = "-f lavfi -i testsrc2=s=96x64:d=4"
        try space.ffmpeg(
            "\(source) -vf 'select=not(between(n\\,60\\,62))' -fps_mode vfr -c:v libx264 -muxrate 1M a.ts -c:v mjpeg a.mkv"
        )
        _ = try space.open("a.ts", warnings: warnings)
        #expect(warnings.all.isEmpty)
        try space.write("a.mkv", space.read("a.mkv").prefix(space.read("a.mkv").count * 92 / 100))
        _ = try space.open("a.mkv", warnings: warnings)
        #expect(warnings.all.first?.cause.hasPrefix("is cut short") == true)
    }

    @Test func softPulldownHasTheRateOfItsFilm() throws {
        try space.numbered("a.m2v", frames: 24, fps: "30000/1001", options: "-q:v 2 -bf 0 -flags +ildct")
        var bytes = [UInt8](try space.read("a.m2v"))
        let codingExtensions = bytes.ranges(of: [0, 0, 1, 0xB5]).map(\.upperBound).filter { bytes[$0] >> 4 == 8 }
        // The flags for top field first and repeat first field, and for a progressive frame.
        for (number, start) in codingExtensions.enumerated() {
            bytes[start + 3] = bytes[start + 3] & 0x7D | [0x82, 0, 0x02, 0x80][number % 4]
            bytes[start + 4] |= 0x80
        }
        try space.write("a.m2v", Data(bytes))
        try space.ffmpeg("-fflags +genpts -i a.m2v -c copy a.vob")
        for name in ["a.m2v", "a.vob"] {
            #expect(
                try space.open(name).facts.picture?.frames
                    == FrameTimes(count: 24, rate: FrameRate(Rational(24_000, 1001))))
        }
    }

    @Test func aCleanApertureIsApplied() throws {
        try space.ffmpeg("-f lavfi -i color=white:48x32,pad=64:48:8:8 -frames:v 1 a.mov")
        let box = 40.bigEndianBytes + "clap".utf8 + [48, 1, 32, 1, 0, 1, 0, 1].flatMap(\.bigEndianBytes)
        try space.insert(
            box: box, before: "avcC", in: "a.mov", parents: ["moov", "trak", "mdia", "minf", "stbl", "stsd", "avc1"])
        let picture = try space.picture("a.mov")
        #expect(picture.size == PixelSize(48, 32) && picture.brightBox == [0, 0, 48, 32])
    }

    @Test(arguments: [
        ("a.mp4", "-movflags frag_keyframe+empty_moov"), ("a.mkv", ""), ("a.ts", ""), ("a.avi", ""), ("a.mp3", ""),
    ])
    func aHoleIsNamedAndASoundFileIsNot(name: String, options: String) throws {
        let source = name == "a.mp3" ? "anoisesrc=d=12:seed=1" : "testsrc2=s=96x64:d=12"
        try space.ffmpeg("-f lavfi -i \(source) -g 25 \(options) \(name)")
        _ = try space.open(name, warnings: warnings)
        #expect(warnings.all.isEmpty)
        var bytes = try space.read(name)
        bytes.resetBytes(in: bytes.count * 4 / 10..<bytes.count / 2)
        try space.write(name, bytes)
        _ = try space.open(name, warnings: warnings)
        #expect(warnings.all.contains { $0.cause.contains("damaged") })
    }

    @Test func anMP4IsOpenedWithoutBeingReadThrough() throws {
        try space.ffmpeg("-f lavfi -i color=s=320x180:d=0.5:r=30,noise=alls=100:allf=t -preset ultrafast part.mp4")
        try space.ffmpeg("-stream_loop 39 -i part.mp4 -c copy a.mp4")
        // A shell's counters take in those of the children that it has waited for.
        let counters = try space.run("bipack frame a.mp4 --at 15 -o a.png && cat /proc/$$/io").text
        let read = try #require(counters.firstMatch(of: /rchar: (\d+)/).flatMap { Int($0.1) })
        #expect(try read < space.read("a.mp4").count / 5)
    }
}
