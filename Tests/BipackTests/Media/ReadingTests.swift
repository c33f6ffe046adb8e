import BipackCore
import BipackMedia
import Foundation
import Testing

@Suite struct ReadingTests {
    private let space: Workspace
    private let warnings = Warnings()

    init() throws { space = try Workspace() }

    private func open(_ name: String) throws -> MediaFile { try space.open(name, warnings: warnings) }

    @Test(arguments: [
        ("a.mp4", "-g 13 -bf 3 -x264-params open-gop=1"), ("a.mkv", "-g 25 -bf 3"), ("a.flv", "-g 10"),
        ("a.ts", "-g 7 -bf 3 -x264-params open-gop=1 -output_ts_offset 12.4"), ("a.h264", "-g 10"), ("a.avi", "-g 10"),
        ("a.mp4", "-g 12 -x264-params intra-refresh=1"), ("a.mpg", "-c:v mpeg2video -bf 2 -q:v 2"),
        ("a.webm", "-c:v libvpx-vp9 -g 12 -cpu-used 8"),
        ("a.mp4", "-c:v libx265 -x265-params log-level=none:keyint=12:min-keyint=12"),
    ])
    func seekingEqualsPlaying(name: String, options: String) throws {
        try space.numbered(name, frames: 70, fps: "25", options: "\(Workspace.h264) \(options)")
        let file = try open(name)
        #expect(file.facts.picture?.frames == FrameTimes(count: 70, rate: FrameRate(25)))
        let reader = try file.pictures(threads: 2, warnings: warnings)
        var random = Seeded(7)
        let order = [69, 12, 13, 11] + (0..<25).map { _ in random.int(0...69) } + Array(0..<70)
        #expect(try order.map { try reader.picture(at: $0).number } == order)
        #expect(warnings.all.isEmpty)
    }

    @Test func framesThatAnEditListHidesStayHidden() throws {
        try space.numbered("whole.mp4", frames: 60, options: Workspace.h264 + " -g 60 -sc_threshold 0")
        try space.ffmpeg("-ss 1 -i whole.mp4 -c copy a.mp4")
        try space.run("bipack render a.mp4 -o out.y4m")
        #expect(try space.numbers("out.y4m") == Array(30..<60))
    }

    @Test(arguments: [
        ("a.mp4", Workspace.h264), ("a.mp4", "-vf scale=out_color_matrix=bt601,format=yuv420p -crf 1"),
        (
            "a.mp4",
            "-vf scale=out_color_matrix=bt709:out_range=pc,format=yuv444p -color_range pc \(Workspace.bt709) -crf 1"
        ),
        ("a.mkv", "-vf scale=out_color_matrix=bt709,format=yuv422p10le \(Workspace.bt709) -c:v ffv1"),
        ("a.nut", "-pix_fmt nv12 -c:v rawvideo"), ("a.nut", "-pix_fmt yuyv422 -c:v rawvideo"),
        ("a.nut", "-pix_fmt yuv420p12be -c:v rawvideo"),
        ("a.jpg", "-q:v 1"), ("a.png", ""), ("a.png", "-pix_fmt rgb48be"), ("a.bmp", ""),
        ("a.bmp", "-pix_fmt rgb565le"),
        ("a.png", "-vf 'split[a][b];[a]palettegen[p];[b][p]paletteuse'"), ("a.pfm", ""),
    ])
    func colourSurvives(name: String, options: String) throws {
        let patches: [[UInt8]] = [[200, 40, 40], [40, 200, 40], [16, 16, 16], [235, 235, 235]]
        try space.clip(name, frames: 1, options: options) { _, x in patches[x / 16] }
        let picture = try space.picture(name)
        expectNear(
            (0..<4).flatMap { picture[16 * $0 + 8, 24] }, patches.flatMap { $0.map(Int.init) },
            within: options.contains("565") ? 8 : 3)
    }

    // The clip is 720p, where an unread tag would give BT.709.
    @Test(arguments: [
        ("bt709", YCbCrMatrix.bt709), ("bt470bg", .bt601), ("smpte170m", .bt601), ("bt2020nc", .bt2020),
        ("smpte240m", .smpte240m), ("fcc", .fcc),
    ])
    func eachMatrixTagIsRead(tag: String, matrix: YCbCrMatrix) throws {
        try space.ffmpeg("-f lavfi -i color=gray:1280x720 -frames:v 1 -colorspace \(tag) -c:v ffv1 a.mkv")
        #expect(try open("a.mkv").facts.picture?.format.model == .ycbcr(matrix))
        #expect(warnings.all.isEmpty)
    }

    @Test(arguments: [
        ("a.png", ""), ("a.webm", "-c:v libvpx-vp9 -pix_fmt yuva420p"),
        ("a.mov", "-c:v prores_ks -pix_fmt yuva444p10le"),
    ])
    func alphaIsKept(name: String, options: String) throws {
        try space.ffmpeg("-f lavfi -i color=white@0.5:32x32,format=rgba -frames:v 1 \(options) \(name)")
        expectNear(try space.picture(name, as: .rgba)[16, 16], [255, 255, 255, 127], within: 2)
    }

    @Test func aMissingOrUnreadableFileSaysWhich() throws {
        try space.write("empty.mp4", "")
        try space.write("page.mp4", "<html>404</html>")
        try space.write("list.mp4", "ffconcat version 1.0\nfile other.mp4\n")
        try space.run("mkdir folder.mp4; mkfifo pipe.mp4")
        let causes = [
            "gone": "no such file", "empty": "is empty", "page": "is not a video", "list": "is a playlist",
            "folder": "is a folder",
            "pipe": "is a pipe",
        ]
        for (name, cause) in causes {
            #expect(
                problems { try open(name + ".mp4") }.first?.hasPrefix("\(space.folder)\(name).mp4: \(cause)") == true)
        }
    }

    @Test(arguments: [("a.mp4", "-movflags faststart"), ("a.mkv", "")])
    func aFileThatIsCutShortIsAWarning(name: String, options: String) throws {
        try space.numbered(name, frames: 250, options: "\(Workspace.h264) \(options)")
        let whole = try space.read(name)
        try space.write(name, whole.prefix(whole.count * 3 / 4))
        #expect(try #require(open(name).facts.picture).frames.count < 250)
        #expect(warnings.all.first?.cause.hasPrefix("is cut short") == true)
    }

    @Test(arguments: [
        ("a.wav", 48_000), ("a.wav", 44_100), ("a.flac", 22_050), ("a.mp3", 44_100), ("a.m4a", 44_100),
        ("a.opus", 48_000),
    ])
    func soundHasItsLevelAndItsPlace(name: String, rate: Int) throws {
        try space.sound(name, "0.5*sin(2*PI*440*t)", seconds: 3, rate: rate, options: "-b:a 256k")
        let file = try open(name)
        expectNear([file.facts.sound?.end.double ?? 0], [3], within: 0.001)
        let samples = try file.sound(from: Rational(2001, 1000), sampleRate: 48_000, warnings: warnings).read(500)
        let wanted = (0..<1000).map { 0.5 * sin(2 * .pi * 440 * Double(96_048 + $0 % 500) / 48_000) }
        expectNear(
            samples.map { Double($0.x) } + samples.map { Double($0.y) }, wanted,
            within: name.hasSuffix("wav") ? 0.001 : 0.012)
    }

    @Test(arguments: ["a.mka", "a.ts", "a.mp3"])
    func seekingInSoundEqualsPlaying(name: String) throws {
        try space.sound(
            name, "0.5*sin(2*PI*(200+300*t)*t)", seconds: 4, rate: 44_100, options: name == "a.mka" ? "-c:a flac" : "")
        let file = try open(name)
        let whole = try file.sound(from: 0, sampleRate: 48_000, warnings: warnings).read(150_000).suffix(777)
        let part = try file.sound(from: Rational(149_223, 48_000), sampleRate: 48_000, warnings: warnings).read(777)
        expectNear(part.map { Double($0.x) }, whole.map { Double($0.x) }, within: 2e-4)
    }

    @Test func surroundIsMixedDown() throws {
        try space.ffmpeg("-f lavfi -i 'aevalsrc=0.1|0|0.2|0.5|0|0:c=5.1:d=0.1' a.wav")
        let sample = try open("a.wav").sound(from: 0, sampleRate: 44_100, warnings: warnings).read(100)[50]
        expectNear([Double(sample.x), Double(sample.y)], [0.241, 0.141], within: 0.001)
    }
}
