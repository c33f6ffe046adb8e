// Uses the library as an app would, on the demo's media in the current folder.
import Bipack
import Foundation

func expect(_ holds: Bool, _ what: String) {
    print(holds ? "ok: \(what)" : "FAILED: \(what)")
    if !holds { exit(1) }
}

struct Negative: EffectRenderer {
    func apply(to picture: Bitmap, _ input: CustomInput) -> Bitmap {
        var result = picture
        result.updatePixels { pixel, _, _ in Bitmap.Pixel(red: ~pixel.red, green: ~pixel.green, blue: ~pixel.blue) }
        return result
    }
}

let thumbnail = PixelBox(width: 160, height: 90)
let keyed = Project {
    Solid("blue")
    Video("presenter.mp4").id("presenter").effect(ChromaKey())
}
let draft = {
    var settings = ExportSettings()
    settings.to = 0.5
    settings.scale = 0.25
    settings.preset = "ultrafast"
    return settings
}()

try await keyed.export(to: URL(filePath: "keyed.mp4"), settings: draft)
let corner = try await Project { Video("keyed.mp4") }.frame(at: 0).bitmap[8, 8]
expect(corner.blue > 240 && corner.green < 16, "a keyed export shows the background in place of the screen")

var context = RenderContext()
context.register(Negative(), as: "negative")
var negative = keyed
negative.insert(Adjustment().effect(CustomEffect("negative")))
let inverted = try await negative.frame(at: 0, fitting: thumbnail, in: context).bitmap[4, 4]
expect(inverted == Bitmap.Pixel(red: 255, green: 255, blue: 0), "a custom effect turns blue into yellow")

let (progress, report) = AsyncStream<ExportProgress>.makeStream()
let long = Task { try await keyed.duration(3600).export(to: URL(filePath: "gone/long.mp4")) { report.yield($0) } }
for await _ in progress { break }
long.cancel()
do {
    _ = try await long.value
    expect(false, "a cancelled export throws")
} catch is CancellationError {
    expect(!FileManager.default.fileExists(atPath: "gone"), "a cancelled export leaves nothing behind")
}

let copies = try await withThrowingTaskGroup(of: Data.self) { [keyed, draft] group in
    for url in (1...4).map({ URL(filePath: "copy-\($0).mp4") }) {
        group.addTask {
            try await keyed.export(to: url, settings: draft)
            return try Data(contentsOf: url)
        }
    }
    var copies: [Data] = []
    for try await copy in group {
        copies.append(copy)
    }
    return copies
}
let alone = try Data(contentsOf: URL(filePath: "keyed.mp4"))
expect(copies == Array(repeating: alone, count: 4), "four exports at once equal one alone")

let player = try await Player(keyed, fitting: thumbnail)
try player.seek(to: 2)
for await frame in player.frames() where try frame.get().index == 60 { break }
var edited = keyed
edited.layers[0] = AnyLayer(Solid("red"))
try await player.update(edited)
let redrawn = try await player.frames().first { @Sendable _ in true }?.get()
expect(
    redrawn?.index == 60 && redrawn?.bitmap[4, 4] == Bitmap.Pixel(red: 255, green: 0, blue: 0), "a paused edit redraws")
