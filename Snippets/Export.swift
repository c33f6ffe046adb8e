// Keys a presenter over a landscape, with a sticker and music.
import Bipack
import Foundation

let project = Project {
    Video("demo/media/hills.mp4")
    Video("demo/media/presenter.mp4").effect(ChromaKey())
    Sticker("demo/media/star.gif").during(1..<3).position(.topRight, margin: 24)
        .rotation(.animate(from: -10, to: 10, over: 0.5, repeat: .pingPong))
    Audio("demo/media/music.m4a").volume(0.4)
}
let warnings = try await project.export(to: URL(filePath: "demo/export.mp4")) { progress in
    print(progress.fraction)
}
print(warnings)
