/// A 10-bit HLG clip with a logo, and what else an HDR project may ask of the renderer.
func compareHDR(on runner: Runner) throws {
    let quick = "-c:v libx265 -x265-params log-level=none -preset ultrafast -b:v 30M"
    try runner.make([("hlg-4k.mov", "-i hlg.mov -vf scale=3840:2160 \(quick)")])
    let logo = #"{"type": "image", "src": "sticker.png", "position": "topRight", "margin": 40}"#
    let look = #""effects": [{"type": "look", "name": "chrome"}]"#
    let cases = [
        ("a logo, to HLG", "hlg", "hlg.mov", video("hlg.mov")),
        ("the same in 4K", "hlg", "hlg-4k.mov", video("hlg-4k.mov")),
        ("the same from a rotated clip", "hlg", "hlg.mov", video("phone.mov")),
        ("a logo, to SDR", "sdr", "hlg.mov", video("hlg.mov")),
        ("a logo, to PQ", "pq", "hlg.mov", video("hlg.mov")),
        ("a logo and a look, to HLG", "hlg", "hlg.mov", video("hlg.mov", look)),
        ("a logo on SDR footage, to HLG", "hlg", "scene.mp4", video("scene.mp4")),
    ]
    printHeader("job", "seconds", "MB", "× decoding alone")
    for (name, space, clip, layer) in cases {
        let ours = try runner.rendering("hdr", layers: [layer, logo], keys: #""colorSpace": "\#(space)", "#)
        let best = try runner.timeInTurn([ours, runner.decoding([clip])], rounds: 3)
        printRow(
            name, best[0].seconds.hundredths, best[0].megabytes.whole, (best[0].seconds / best[1].seconds).hundredths)
    }
}
