import Bipack

var project = Project {
    LayerSequence {
        Video("demo/media/hills.mp4").id("hills").effect(Blur(radius: 2))
        Video("demo/media/presenter.mp4").id("talk").fadeOut(1)
    }
    Title("The end").id("title").start("end-2")
}
print(project["talk"]?.fadeOut?.duration?.seconds ?? 0)
print(project["hills"]?.effects(of: Blur.self).first?.radius?.constant?.pixels ?? 0)
project["talk"]?.volume = 0.5

let prepared = try await project.prepare()
print(prepared.timing(of: "talk")?.frames ?? 0..<0)
print(try prepared.layers(atX: 320, y: 180, time: 1))
print(try prepared.sourcePicture(of: "hills", at: 1)?.index ?? 0)

let media = prepared.info.media
let later = try project.apply(.split("hills", at: 2), media: media)
try project.apply(.trimStart(of: later[0], to: 3, ripple: true), media: media)
try project.apply(.setTransition(Dissolve(), into: later[0]), media: media)
let edited = try await prepared.preparing(project)
print(edited.timings.map(\.seconds))
