/// How the key job's cost changes with its size.
func timeGrowth(on runner: Runner) throws {
    printHeader("key job", "× the time", "MB")
    let long = Job.keying("-long")
    let large = Job.keying("-4k")
    let plain = try runner.rendering("key", layers: Job.key.layers)
    let cases = try [
        ("as it is", plain),
        ("ten times as long", runner.rendering(long.name, layers: long.layers)),
        ("in 4K", runner.rendering(large.name, layers: large.layers)),
        ("on one thread", plain + ["--threads", "1"]),
    ]
    let best = try runner.timeInTurn(cases.map(\.1), rounds: 3)
    for ((name, _), result) in zip(cases, best) {
        printRow(name, (result.seconds / best[0].seconds).hundredths, result.megabytes.whole)
    }

    try timeHiddenLayers(on: runner)
    try timeOnePicture(on: runner)
}

/// Every frame differs and is tiny, so that planning is nearly all of its cost.
private func timeHiddenLayers(on runner: Runner) throws {
    printHeader("layers that do not show", "milliseconds to open", "microseconds a frame")
    let shown = #"{"type": "color", "color": {"from": "red", "to": "blue"}}"#
    for count in [0, 10_000] {
        let hidden = (0..<count).map {
            #"{"type": "image", "src": "sticker.png", "start": \#(1000 + $0), "duration": 1}"#
        }
        let call = try runner.rendering(
            "crowd", layers: [shown] + hidden, keys: #""width": 16, "height": 16, "duration": 20000, "#)
        let seconds = try runner.timeInTurn([call + ["--to", "1f"], call + ["--to", "20001f"]]).map(\.seconds)
        printRow("\(count)", (1000 * seconds[0]).whole, (1e6 * (seconds[1] - seconds[0]) / 20_000).whole)
    }
}

private func timeOnePicture(on runner: Runner) throws {
    printHeader("one picture", "milliseconds", "FFmpeg's")
    for (name, file) in [("a 400×260 PNG", "sticker.png"), ("a 1080p JPEG", "../noon.jpg")] {
        let both = try runner.timeInTurn([
            [runner.bipack, "frame", file, "-o", "out.png"], runner.peer("-i \(file) out.png"),
        ])
        printRow(name, (1000 * both[0].seconds).whole, (1000 * both[1].seconds).whole)
    }
}
