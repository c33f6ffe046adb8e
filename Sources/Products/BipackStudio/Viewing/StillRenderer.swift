import Bipack
import BipackEngine

/// Draws single frames on one thread. It keeps the last one's decoded pictures for as long as the files are the same.
final class StillRenderer {
    private var kept: (renderer: PreviewRenderer, resources: JobResources)?

    func bitmap(_ frame: Int, of composition: Composition, in environment: RenderEnvironment) throws -> Bitmap {
        let known = kept.flatMap { $0.resources === environment.resources ? $0.renderer : nil }
        let renderer = known ?? PreviewRenderer(environment)
        kept = (renderer, environment.resources)
        return try Bitmap(renderer.picture(frame, of: composition))
    }
}
