/// How the key job's cost changes with its size.
func timeGrowth(on track: Track) throws {
    printHeader("key job", "× the time", "MB")
    let (long, large, plain) = (
        Job.keying("-long"), Job.keying("-4k"), try track.rendering("key", layers: Job.key.layers)
    )
    let hidden = (0..<10_000).map { #"{"type": "image", "src": "sticker.png", "start": \#(60 + $0), "duration": 1}"# }
    let cases = try [
        ("as it is", plain),
        ("ten times as long", track.rendering(long.name, layers: long.layers)),
        ("in 4K", track.rendering(large.name, layers: large.layers)),
        (
            "with 10,000 layers that do not show",
            track.rendering("crowd", layers: Job.key.layers + hidden) + ["--to", "5"]
        ),
        ("on one thread", plain + ["--threads", "1"]),
    ]
    let best = try track.race(cases.map(\.1), rounds: 3)
    for ((name, _), result) in zip(cases, best) {
        printRow(name, (result.seconds / best[0].seconds).hundredths, result.megabytes.whole)
    }

    printHeader("one picture", "milliseconds", "FFmpeg's")
    for (name, file) in [("a 400×260 PNG", "sticker.png"), ("a 1080p JPEG", "../noon.jpg")] {
        let both = try track.race([[track.bipack, "frame", file, "-o", "out.png"], track.peer("-i \(file) out.png")])
        printRow(name, (1000 * both[0].seconds).whole, (1000 * both[1].seconds).whole)
    }
}
