import BipackCore
import BipackEngine
import BipackProject

/// A project of 320×120 pixels at 10 frames a second, with real fonts and files.
struct Drawn {
    let composition: Composition
    let warnings = Warnings()
    private let renderer: PreviewRenderer

    init(_ layers: String, renderer kind: Renderer.Kind = .cpu, folder: String = "") throws {
        let json = try JSON(
            parsing: #"{"width": 320, "height": 120, "fps": 10, "duration": 4, "layers": [\#(layers)]}"#)
        let environment = RenderEnvironment(
            resources: JobResources(warnings: warnings), code: CustomCode(), threads: 1, renderer: kind)
        composition = try Document(json, folder: folder).prepare(in: environment)
        renderer = PreviewRenderer(environment)
    }

    subscript(frame: Int) -> Picture {
        get throws { try renderer.picture(frame, of: composition) }
    }

    /// Of each layer that shows.
    func boxes(at frame: Int = 0) -> [Rect] {
        composition.timeline.placements(inFrame: frame).map { Rect(around: $0.corners) }
    }
}

extension Picture {
    /// The greatest difference between a sample of this picture and of another.
    func distance(to other: Picture) -> Int { zip(allSamples, other.allSamples).map { abs($0 - $1) }.max() ?? 0 }
}
