import Bipack
import BipackCore
import BipackEngine
import BipackProject

/// Draws thumbnails, trial frames of an edit, and waveforms, at a lower priority than the player.
final class Thumbnailer: Sendable {
    /// A waveform has a byte for each hundredth of a second.
    private static let peaksPerSecond = 100
    private static let sampleRate = 8000

    /// Only the worker uses the renderer, which keeps the last frame's decoded pictures for the next trial.
    private final class State {
        let worker = Worker(drawsFrames: true)
        let renderer = StillRenderer()
    }

    private let preview: Preview
    private let state = Locked(State())

    init(_ preview: Preview) {
        self.preview = preview
        state.withLock { _ = $0.worker.submit(lowerThreadPriority) }
    }

    /// - Parameter isolated: The path of a layer that is to show alone.
    func picture(of project: Bipack.Project, isolated: String?, frame: Int, fitting box: PixelSize) throws -> [UInt8] {
        try draw(project.document, fitting: box, inspection: Inspection(isolated: isolated)) {
            min(frame, $0.frameCount - 1)
        }
    }

    /// - Parameter slack: How many seconds away a key frame may be, to be shown instead. It decodes far sooner.
    func thumbnail(of file: String, at time: Double, slack: Double, fitting box: PixelSize) throws -> [UInt8] {
        let media = try preview.resources.media.file(file)
        guard let frames = media.facts.picture?.frames else { throw Problem.invalid(file, "has no picture") }
        let distance = { (start: Double) in abs(start - time) }
        let key = media.keyFrames.map { frames.start(ofFrame: $0).double }.min { distance($0) < distance($1) }
        let shown = key.flatMap { distance($0) <= slack ? $0 : nil } ?? time
        let layer = try Document.layer(showing: file, resources: preview.resources)
        return try draw(Document(["background": "transparent", "layers": [layer]]), fitting: box) {
            min(Int((shown * $0.rate.perSecond.double).rounded()), $0.frameCount - 1)
        }
    }

    /// Two plain pictures, a little under half way through a transition.
    func sample(ofTransition type: String, fitting box: PixelSize) throws -> [UInt8] {
        let side = { (letter: JSON, color: JSON) -> JSON in
            [
                "type": "group", "duration": JSON(1), "background": color,
                "layers": [["type": "text", "text": letter, "fontSize": "70%", "weight": "bold"]],
            ]
        }
        let second = side("B", "#c2741f").setting("transition", ["type": .string(type), "duration": JSON(1)])
        let sequence: JSON = ["type": "sequence", "layers": [side("A", "#35548f"), second]]
        return try draw(Document(["width": JSON(320), "height": JSON(200), "layers": [sequence]]), fitting: box) { _ in
            12
        }
    }

    /// The peaks of a file's sound from its time 0, with 255 as full scale.
    func waveform(of file: String) throws -> [UInt8] {
        let resources = preview.resources
        guard let facts = try resources.facts(of: file).sound else { throw Problem.invalid(file, "has no sound") }
        let sound = try resources.sounds.sound(of: file, track: facts.track, from: 0, sampleRate: Self.sampleRate)
        let step = Self.sampleRate / Self.peaksPerSecond
        return try (0..<max(0, min(facts.end, Limits.time).ceiling)).flatMap { _ in
            let second = try sound.read(Self.sampleRate)
            return stride(from: 0, to: second.count, by: step).map { start in
                let peak = second[start..<start + step].reduce(0) { max($0, abs($1.x), abs($1.y)) }
                return UInt8(255 * min(1, peak))
            }
        }
    }

    private func draw(
        _ document: Document, fitting box: PixelSize, inspection: Inspection = Inspection(),
        frame: @escaping (Timeline) -> Int
    ) throws
        -> [UInt8]
    {
        var context = RenderContext()
        context.resources = preview.resources
        context.proxies = preview.proxies
        context.threads = 1
        let environment = try context.environment()
        return try state.withLock { state in
            state.worker.submit { [state] in
                let composition = try document.prepare(in: environment).inspected(inspection).fitted(into: box)
                return try state.renderer.bitmap(frame(composition.timeline), of: composition, in: environment)
                    .jpeg(quality: 95)
            }
        }.wait()
    }
}
