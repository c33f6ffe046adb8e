import BipackCore
import BipackPlan

/// Draws single frames in any order, as RGBA. Its decoders stay open, and so do the decoded pictures of the last two
/// frames, so that an edit of the frame on show decodes nothing again.
package final class PreviewRenderer {
    /// The pictures of layers that an edit has hidden are kept too, up to this many for a frame.
    private static let mostHeld = 16

    private let environment: RenderEnvironment
    private var decoders: DecoderPool
    private let renderer: Renderer
    private var held: [(frame: Int, pictures: [SourceFrame: Picture])] = []
    private var upcoming = UpcomingSources()

    package init(_ environment: RenderEnvironment) {
        self.environment = environment
        decoders = DecoderPool(environment)
        renderer = Renderer(environment, output: .rgba)
    }

    /// - Parameter next: The frame that will be asked for next, whose pictures are decoded meanwhile.
    package func picture(_ frame: Int, of composition: Composition, next: Int? = nil) throws -> Picture {
        try environment.resources.cancellation.check()
        let plan = composition.timeline.plan(ofFrame: frame)
        let earlier = held.first { $0.frame == frame }?.pictures ?? [:]
        var pictures = earlier.count > Self.mostHeld ? earlier.filter { plan.sourceFrames.contains($0.key) } : earlier
        let missing = plan.sourceFrames.filter { pictures[$0] == nil }
        if !missing.isEmpty {
            do {
                pictures.merge(try decoders.request(missing, closesIdle: earlier.isEmpty).wait()) { $1 }
            } catch {
                // A decoder caches its last result, even a failure, so the next try gets new decoders.
                decoders = DecoderPool(environment)
                throw error
            }
        }
        held = held.filter { $0.frame != frame }.suffix(1) + [(frame, pictures)]
        if let next {
            let coming = composition.timeline.plan(ofFrame: next).sourceFrames
            _ = decoders.request(coming.filter { !$0.isStill && $0.source.isFile }, closesIdle: false)
        }
        return try renderer.start(plan, pictures: pictures)()
    }

    /// Opens the files that some frames cut to, and decodes up to those cuts in the background.
    ///
    /// - Parameters:
    ///   - frames: The one that was drawn last, and those after it in the order of playing.
    ///   - revision: It must change whenever the composition does.
    ///   - waits: Whether to return only when that is done.
    package func prepare(_ frames: [Int], of composition: Composition, revision: Int, waits: Bool) {
        // With one thread, it would only hold up this frame in place of a later one.
        guard environment.threads > 1 else { return }
        let pictures = decoders.prepare(upcoming.entries(in: frames, of: composition, revision: revision))
        for picture in pictures where waits {
            _ = try? picture.wait()
        }
    }
}
