/// Three minutes at 720p with sound and a title. The picture drifts all the while, so that no two segments are alike.
func timeCache(on runner: Runner) throws {
    func export(title: String, _ options: String...) throws -> Double {
        let layers = [
            video("film.mp4", #""zoom": {"from": 1, "to": 1.1}"#),
            #"{"type": "text", "text": "\#(title)", "start": 61, "duration": 2}"#,
        ]
        let keys = #""width": 1280, "height": 720, "#
        return try runner.run(
            runner.rendering("film", layers: layers, keys: keys, options: ["--preset", "veryfast"] + options)
        ).seconds
    }
    let cached = { try export(title: $0, "-o", "joined.mp4", "--cache", "cache") }
    try runner.run(["rm", "-rf", "cache"])
    let single = try export(title: "Helo", "-o", "single.mp4")
    let first = try cached("Helo")
    let growth = runner.size(of: "joined.mp4") / runner.size(of: "single.mp4") - 1
    let mended = try cached("Hello")
    let joined = try cached("Hello")

    printHeader("three minutes", "seconds", "")
    printRow("in one pass", single.hundredths, "")
    printRow("into an empty cache", first.hundredths, "a file \((100 * growth).hundredths)% larger")
    printRow("after changing the title", mended.hundredths, "\((first / mended).hundredths) × as fast")
    printRow("with all in the cache", joined.hundredths, "\((100 * joined / first).hundredths)% of the first export")
}
