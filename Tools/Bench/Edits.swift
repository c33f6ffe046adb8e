import BipackCore
import Glibc

/// A small edit to two minutes of 1080p H.264 with sound, in GOPs of two seconds.
private struct Edit {
    let name: String
    let layers: [String]
    /// The frames of the GOPs that it touches.
    let touchedFrames: Int
    /// The seconds of sound that must be encoded.
    var newSound = 0
    /// The seconds of the source that it keeps, if it only cuts.
    var kept: [(start: Double, end: Double)] = []

    static let source = "two-minutes.mp4"
    static let title = #"{"type": "text", "text": "Welcome", "position": "bottom", "start": 20.5, "duration": 3}"#

    static var all: [Edit] {
        let music = #"{"type": "audio", "src": "../music.m4a", "volume": 0.3, "loop": true}"#
        let tenRanges = (0..<10).map { (start: 12 * Double($0) + 0.5, end: 12 * Double($0) + 10.5) }
        return [
            cutting("trim", to: [(10.5, 110.5)]), cutting("ten cuts", to: tenRanges),
            Edit(name: "a title of 3 s", layers: [video(source), title], touchedFrames: 120),
            Edit(name: "added music", layers: [video(source), music], touchedFrames: 0, newSound: 120),
        ]
    }

    /// Each range starts 15 frames into a GOP and ends 15 frames into another.
    private static func cutting(_ name: String, to kept: [(start: Double, end: Double)]) -> Edit {
        let clips = kept.map { video(source, #""sourceStart": \#($0.start), "sourceEnd": \#($0.end)"#) }
        return Edit(
            name: name, layers: [#"{"type": "sequence", "layers": [\#(clips.joined(separator: ", "))]}"#],
            touchedFrames: 60 * kept.count, newSound: kept.count > 1 ? 100 : 0, kept: kept)
    }
}

/// Exports with copying, beside the least that FFmpeg must do and beside smartcut, which `SMARTCUT` names.
func compareEdits(on runner: Runner) throws {
    try runner.makeLongClip(Edit.source, seconds: 120)
    let smartcut = getenv("SMARTCUT").map { String(cString: $0) }
    let ffmpeg = { (words: String) in runner.peer("-i \(Edit.source) \(words)") }
    let secondsAFrame = try runner.timeInTurn([ffmpeg("-an -t 10 -crf 18 floor.mp4")], rounds: 2)[0].seconds / 300
    printHeader("edit", "seconds", "× the floor", "with `--preset medium`", "smartcut's seconds")
    for edit in Edit.all {
        let ours = try runner.rendering("edit", layers: edit.layers, options: ["--copy", "-o", "out.mp4"])
        let kept = edit.kept.map { "\($0.start),\($0.end)" }.joined(separator: ",")
        let cutter = smartcut.flatMap { kept.isEmpty ? nil : [$0, Edit.source, "peer.mp4", "--keep", kept] }
        let sound = edit.newSound > 0 ? ffmpeg("-vn -t \(edit.newSound) -b:a 192k floor.m4a") : ["true"]
        let commands = [ours, ours + ["--preset", "medium"], ffmpeg("-c copy -movflags faststart floor.mp4"), sound]
        let seconds = try runner.timeInTurn(commands + [cutter ?? ["true"]], rounds: 2).map(\.seconds)
        let floor = seconds[2] + Double(edit.touchedFrames) * secondsAFrame + seconds[3]
        printRow(
            edit.name, seconds[0].hundredths, (seconds[0] / floor).hundredths, (seconds[1] / floor).hundredths,
            cutter == nil ? "" : seconds[4].hundredths)
    }
    let whole = try runner.run(
        runner.rendering("edit", layers: [video(Edit.source), Edit.title], options: ["-o", "out.mp4"]))
    printRow("the title without `--copy`", whole.seconds.hundredths, "", "", "")
}

/// The title on two minutes and on an hour, beside FFmpeg encoding as many frames with the same settings and then
/// copying the file. FFmpeg does both in one timed run, since a virtual machine writes more slowly after a pause.
func compareLengths(on runner: Runner) throws {
    try runner.makeLongClip(Edit.source, seconds: 120)
    try runner.makeLongClip("an-hour.mp4", seconds: 3600)
    // Bipack keeps an old output until the new one is whole, and FFmpeg does not, so neither is given one.
    let remove = ["rm", "-f", "out.mp4"]
    let encoding = runner.peer("-i \(Edit.source) -an -frames:v 120 -crf 17 -preset faster floor.mp4")
    let cases = [
        ("the title on two minutes", Edit.source, [Edit.title]), ("the title on an hour", "an-hour.mp4", [Edit.title]),
        ("an hour as it is", "an-hour.mp4", []),
    ]
    printHeader("export", "seconds", "MB", "FFmpeg's seconds", "MB")
    for (name, source, titles) in cases {
        let ours = try runner.rendering("edit", layers: [video(source)] + titles, options: ["--copy", "-o", "out.mp4"])
        let steps = titles.map { _ in encoding } + [runner.peer("-i \(source) -c copy -movflags faststart out.mp4")]
        let peer = ["sh", "-c", steps.map { $0.joined(separator: " ") }.joined(separator: " && ")]
        let best = try runner.timeInTurn([remove, ours, remove, peer], rounds: 4)
        printRow(
            name, best[1].seconds.hundredths, best[1].megabytes.whole, best[3].seconds.hundredths,
            best[3].megabytes.whole)
    }
    // Each is over two gigabytes.
    removeFile("an-hour.mp4")
    removeFile("out.mp4")
}

extension Runner {
    fileprivate func makeLongClip(_ name: String, seconds: Int) throws {
        let inputs = "-stream_loop -1 -i four-seconds.mp4 -stream_loop -1 -i sound.m4a"
        try make([
            ("four-seconds.mp4", "-i scene.mp4 -t 4 -preset veryfast -b:v 5M -g 60 -sc_threshold 0"),
            ("sound.m4a", "-stream_loop -1 -i ../music.m4a -af asetpts=N/SR/TB -t 120"),
            (name, "\(inputs) -c copy -frames:v \(30 * seconds) -t \(seconds)"),
        ])
    }
}
