import BipackCore

/// Opening a long transcript, and captions over 1,500 frames of 1080p beside FFmpeg's.
func timeCaptions(on runner: Runner) throws {
    try runner.save(transcript(of: 10_000), as: "words.json")
    try runner.save(transcript(of: 40_000), as: "more-words.json")
    try runner.save(karaoke(of: 200), as: "words.ass")
    try timeOpening(on: runner)
    try timeDrawing(on: runner)
    try countCopied(on: runner)
}

private let wordsInSecond = 3
private let vocabulary = "the quick light words follow every single cut you make in a long talking video".split(
    separator: " ")

private func word(_ index: Int) -> String {
    let choice = Int(1000 * hashedRandom(index)) % vocabulary.count
    return String(vocabulary[choice]) + (index % 13 == 12 ? "." : "")
}

private func captions(_ keys: String, from file: String = "words.json") -> String {
    #"{"type": "subtitles", "src": "\#(file)", \#(keys)}"#
}

/// As Transformers writes it. The speaker never pauses.
private func transcript(of count: Int) -> String {
    let chunks = (0..<count).map { index in
        let times = [index, index + 1].map { (Double($0) / Double(wordsInSecond)).hundredths }
        return #"{"text": " \#(word(index))", "timestamp": [\#(times[0]), \#(times[1])]}"#
    }
    return #"{"chunks": [\#(chunks.joined(separator: ",\n"))]}"#
}

/// The same words in the same size, lit by libass.
private func karaoke(of count: Int) -> String {
    let clock = { (word: Int) in
        "0:\(word / wordsInSecond / 60):\(word / wordsInSecond % 60).\(word % wordsInSecond * 3)"
    }
    let lines = stride(from: 0, to: count, by: 8).map { first in
        let words = (first..<first + 8).map { "{\\k33}\(word($0))" }.joined(separator: " ")
        return "Dialogue: 0,\(clock(first)),\(clock(first + 8)),A,\(words)\n"
    }
    return """
        [Script Info]
        ScriptType: v4.00+
        PlayResX: 1920
        PlayResY: 1080
        [V4+ Styles]
        Format: Name, Fontname, Fontsize, PrimaryColour, SecondaryColour, Bold, BorderStyle, Outline, Alignment, MarginV
        Style: A,Noto Sans,103,&H0033E0FF,&H00FFFFFF,-1,1,7.5,2,162
        [Events]
        Format: Layer, Start, End, Style, Text

        """ + lines.joined()
}

private func timeOpening(on runner: Runner) throws {
    printHeader("bipack check, with lit captions", "seconds", "MB")
    let cuts = (0..<1000).map { video("film.mp4", #""sourceStart": \#(Double($0) * 0.17), "duration": 3"#) }
    let cases = [
        ("10,000 words", [captions(#""highlight": true, "duration": 3400"#)]),
        ("40,000 words", [captions(#""highlight": true, "duration": 13400"#, from: "more-words.json")]),
        (
            "10,000 words that follow 1,000 cuts",
            [
                #"{"type": "sequence", "layers": [\#(cuts.joined(separator: ","))]}"#,
                captions(#""highlight": true, "follow": "film.mp4""#),
            ]
        ),
    ]
    for (name, layers) in cases {
        _ = try runner.rendering("transcript", layers: layers)
        let result = try runner.timeInTurn([[runner.bipack, "check", "transcript.json"]])[0]
        printRow(name, result.seconds.hundredths, result.megabytes.whole)
    }
}

private func timeDrawing(on runner: Runner) throws {
    let kinds = [
        ("no captions", []), ("lit captions", [captions(#""highlight": true"#)]),
        ("lit on a box, and enlarged", [captions(##""highlight": {"background": "#7a3cff", "scale": 1.1}"##)]),
        ("karaoke in ASS", [captions(#""burn": true"#, from: "words.ass")]),
    ]
    let ours = try kinds.enumerated().map {
        try runner.rendering("captions-\($0)", layers: [video("scene-long.mp4")] + $1.1)
    }
    let theirs = ["null", "ass=words.ass"].map { runner.peer("-i scene-long.mp4 -vf \($0) -f yuv4mpegpipe -") }
    let seconds = try runner.timeInTurn(ours + theirs).map(\.seconds)
    printHeader("over a 1080p clip", "frames a second", "added, %")
    for (index, name) in (kinds.map(\.0) + ["FFmpeg, no captions", "FFmpeg, that karaoke"]).enumerated() {
        let plain = seconds[index < kinds.count ? 0 : kinds.count]
        printRow(name, (1500 / seconds[index]).whole, (100 * (seconds[index] / plain - 1)).whole)
    }
}

private func countCopied(on runner: Runner) throws {
    let layers = [video("film.mp4"), captions(#""highlight": true, "start": 60, "duration": 10"#)]
    let options = ["--copy", "--preset", "veryfast", "-o", "captioned.mp4", "--report", "captioned.json"]
    let result = try runner.run(runner.rendering("captions-copied", layers: layers, options: options))
    let report = String(decoding: try InputFile("captioned.json").readWhole(), as: UTF8.self)
    let counts = report.split { !$0.isNumber }.map(String.init)
    printHeader("with --copy", "frames copied", "frames encoded", "seconds")
    printRow("10 s of lit captions in 3 minutes", counts[0], counts[2], result.seconds.hundredths)
}
