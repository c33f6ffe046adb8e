import Bipack
import BipackCore
import BipackEngine
import BipackProject

/// Finds the layers under a point of the picture, and tells which of them can be seen there.
final class LayerPicker: Sendable {
    private static let box = PixelSize(480, 480)
    /// How many pixels of that beside a shape's stroke a click may fall.
    private static let reachOfShapes = 6
    /// Less than this, of 255, is the noise of a key.
    private static let leastAlpha: UInt8 = 48

    private let preview: Preview
    private let worker = Locked((worker: Worker(drawsFrames: true), renderer: StillRenderer()))

    init(_ preview: Preview) { self.preview = preview }

    /// From the top down to the first that is solid there, each with its `path` and whether it `isSolid`.
    func layers(under point: Point, inFrame frame: Int) throws -> JSON {
        guard let composition = preview.composition else { return [] }
        let timeline = composition.timeline
        let index = min(frame, timeline.frameCount - 1)
        var found: [JSON] = []
        for path in timeline.paths(under: point, inFrame: index) {
            guard let entry = timeline.overview.layers.first(where: { $0.path == path }) else { continue }
            let isSolid = try isSolid(entry, at: point, inFrame: index, of: composition)
            found.append(["path": .string(path.withoutCopyNumbers), "isSolid": .bool(isSolid)])
            if isSolid { break }
        }
        return .array(found)
    }

    /// A text counts with its whole box, since nobody aims at a letter.
    private func isSolid(_ layer: TimelineOverview.Entry, at point: Point, inFrame frame: Int, of whole: Composition)
        throws -> Bool
    {
        guard [.video, .image, .shape, .group, .sequence].contains(layer.kind) else { return true }
        let alone = whole.inspected(Inspection(isolated: layer.path.withoutCopyNumbers)).fitted(into: Self.box)
        let plans = alone.timeline.plan(ofFrame: frame).root.layers
        if plans.count == 1, plans[0].isOpaque { return true }
        let bitmap = try worker.withLock { state in
            state.worker.submit { [renderer = state.renderer] in
                try renderer.bitmap(frame, of: alone, in: alone.environment)
            }
        }.wait()
        let place = point / alone.timeline.canvas * alone.timeline.size.size
        return bitmap.hasAlpha(of: Self.leastAlpha, within: layer.kind == .shape ? Self.reachOfShapes : 1, of: place)
    }
}

extension Bitmap {
    fileprivate func hasAlpha(of least: UInt8, within reach: Int, of point: Point) -> Bool {
        let near = { (middle: Double, count: Int) in
            (Int(middle) - reach..<Int(middle) + reach + 1).clamped(to: 0..<count)
        }
        return near(point.y, height).contains { y in near(point.x, width).contains { self[$0, y].alpha >= least } }
    }
}
