import Foundation
import Testing

struct CopiedSoundTests {
    private let work: Workspace

    /// Four seconds, with a beep from 3 s on.
    init() throws {
        work = try Workspace()
        try work.sound("s.wav", "0.5*sin(2*PI*2000*t)*between(t,3,3.2)", seconds: 4)
    }

    private func beep(in samples: [Double]) -> Double {
        Double(samples.firstIndex { abs($0) > 0.15 } ?? -48_000) / 48_000
    }

    @Test(
        arguments: [
            ("mp4", "aac", "mp4"), ("mkv", "aac -ar 44100", "mp4"), ("ts", "aac", "mp4"), ("ts", "aac", "mkv"),
            ("mp4", "aac -ac 6", "mkv"),
            ("mkv", "libopus", "mkv"), ("mkv", "libopus", "mp4"), ("mp4", "libopus", "mkv"),
            ("mkv", "libvorbis", "mkv"),
            ("mkv", "libmp3lame", "mp4"), ("mp4", "ac3", "mp4"), ("mov", "alac", "mov"), ("mkv", "flac", "mp4"),
            ("mov", "pcm_s24le", "mov"), ("mov", "pcm_s16be", "mkv"),
        ], [0, 77])
    func copiedSoundStaysWithThePicture(types: (source: String, codec: String, output: String), from: Int) throws {
        let source = "a." + types.source
        let output = "out." + types.output
        try work.camera(
            source, frames: 120, sound: "s.wav",
            options: "\(Workspace.gopsOf10) -af pan=mono\\|c0=c0 -c:a \(types.codec)")
        #expect(try work.report("trim \(source) --from \(from)f --to 3.5 -o \(output)").sound == "copied")
        let fields = "codec_name,sample_rate,channels"
        #expect(try work.facts(output, fields, of: "a") == Array(work.facts(source, fields, of: "a").prefix(3)))
        guard !types.codec.contains("-ac 6") else { return }
        let samples = try work.timedSamples(output)
        let start = Double(from) / 30
        #expect(try abs(beep(in: samples) - (beep(in: work.timedSamples(source)) - start)) < 0.0016)
        #expect(abs(Double(samples.count) / 48_000 - (3.5 - start)) < 0.1)
        try work.expectPlays(output)
    }

    @Test func encodedOpusIsOnTimeInMatroska() throws {
        try work.camera("a.mp4", frames: 120, sound: "s.wav")
        try work.run("bipack render a.mp4 --audio-codec opus -o out.mkv")
        #expect(try abs(beep(in: work.timedSamples("out.mkv")) - 3) < 0.0011)
    }

    @Test func pcmIsCutToTheSampleAndKeepsItsDepth() throws {
        try work.ffmpeg("-i s.wav -af volume=0.9 -c:a pcm_s24le a.wav")
        let report = try work.report("trim a.wav --from 3.01 --to 3.15 -o out.wav")
        #expect(report.sound == "copied" && report.reason == nil && report.frames == .init())
        #expect(try work.samples("out.wav") == Array(work.samples("a.wav")[144_480..<151_200]))
    }

    @Test(arguments: [
        ("--remove 1-2", "encoded", "44100 1"), ("--remove 1-2 --no-copy", "encoded", "44100 1"),
        ("--remove 1-2 --audio-codec opus", "encoded", "48000 1"), ("--channels 2", "encoded", "44100 2"),
        ("--sample-rate 48000", "encoded", "48000 1"), ("--loudness -20", "encoded", "44100 1"),
        ("--audio-codec alac", "encoded", "44100 1"), ("--audio-codec aac --channels 1", "copied", "44100 1"),
        ("--scale 0.5", "copied", "44100 1"),
    ])
    func aTrimKeepsTheRateAndTheChannelsUnlessOthersAreChosen(options: String, sound: String, format: String) throws {
        try work.camera("a.mp4", frames: 120, sound: "s.wav", options: "\(Workspace.gopsOf10) -ar 44100")
        #expect(try work.report("trim a.mp4 \(options) -o out.mp4").sound == sound)
        #expect(try work.facts("out.mp4", "sample_rate,channels", of: "a").joined(separator: " ") == format)
        #expect(try abs(beep(in: work.timedSamples("out.mp4")) - (options.contains("remove") ? 2 : 3)) < 0.001)
    }

    @Test(arguments: ["", "--threads 1", "--cache cache"])
    func mixedSoundIsTheSameWithCopiedVideo(options: String) throws {
        try work.camera("a.mp4", frames: 120, sound: "s.wav")
        try work.write(
            "p.json",
            #"{"layers": [{"type": "video", "src": "a.mp4"}, {"type": "audio", "src": "s.wav", "sourceStart": 2}]}"#)
        let report = try work.report("render p.json --copy \(options) -o out.mp4")
        #expect(report.frames == .init(copied: 120) && report.sound == "encoded")
        try work.run("bipack render p.json -o plain.mp4")
        #expect(try work.samples("out.mp4") == work.samples("plain.mp4"))
    }

    @Test func soundThatAnEditListHidesStaysUnheardInMatroska() throws {
        try work.camera("whole.mp4", frames: 120, sound: "s.wav")
        try work.ffmpeg("-ss 0.5 -i whole.mp4 -c copy a.mp4")
        #expect(try work.report("trim a.mp4 -o out.mkv").sound == "copied")
        #expect(try work.packets("out.mkv").map(\.pts).min() == 0)
        #expect(try abs(beep(in: work.timedSamples("out.mkv")) - 2.5) < 0.0011)
    }

    /// Files that were joined without encoding have such gaps.
    @Test func smallGapsBetweenPacketsAreKept() throws {
        try work.camera(
            "a.mkv", frames: 120, sound: "s.wav",
            options: "\(Workspace.gopsOf10) -af 'asetpts=PTS+floor(T)*0.03/TB' -c:a aac")
        #expect(try work.report("trim a.mkv --from 0.5 -o out.mp4").sound == "copied")
        #expect(try abs(beep(in: work.timedSamples("out.mp4")) - beep(in: work.timedSamples("a.mkv")) + 0.5) < 0.002)
    }

    @Test func surroundThatIsMixedDownIsAWarning() throws {
        try work.camera("a.mp4", frames: 120, sound: "s.wav", options: "\(Workspace.gopsOf10) -ac 6")
        #expect(try work.report("trim a.mp4 --from 1 -o out.mp4").warnings == [])
        #expect(try work.report("trim a.mp4 --remove 1-2 --channels 2 -o out.mp4").warnings == [])
        #expect(try work.report("trim a.mp4 --remove 1-2 -o out.mp4").warnings.first?.contains("6 channels") == true)
    }

    @Test(arguments: [
        "-i s.wav -af 'asetpts=PTS*1.02' -c:a pcm_s16le", "-t 2 -i s.wav",
        "-itsoffset 1 -i s.wav", "-i s.wav -af 'asetpts=PTS+gt(T\\,1)*0.5/TB'",
    ])
    func soundThatLeavesASilenceIsEncoded(input: String) throws {
        try work.camera("silent.mp4", frames: 120)
        try work.ffmpeg("-i silent.mp4 \(input) -c:v copy \(input.contains("pcm") ? "" : "-c:a aac") a.mkv")
        #expect(try work.report("trim a.mkv -o out.mov").sound == "encoded")
    }
}
