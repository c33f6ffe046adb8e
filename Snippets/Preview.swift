// Plays a project for a second, pauses, and changes it.
import Bipack

var project = Project { Video("demo/media/presenter.mp4") }
let caption = project.insert(Title("Hello").position(.bottom, margin: "5%"))

let player = try await Player(project, fitting: PixelBox(width: 640, height: 360))
player.play()
for await frame in player.frames() {
    let frame = try frame.get()
    print("frame \(frame.index): \(frame.bitmap.width)×\(frame.bitmap.height)")
    if frame.time >= 1 { break }
}

player.pause()
project[caption] = project[caption]?.color("gold")
try await player.update(project)
for await frame in player.frames().prefix(1) {
    print("frame \(try frame.get().index) again, in gold")
}
