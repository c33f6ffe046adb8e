import BipackCore
import BipackDrawing
import BipackKernelInterface

/// One operation of the CPU renderer. It computes any tile of its result on demand, from tiles of the stages that it
/// wraps.
///
/// So a run of steps passes over one tile while that is in the processor's cache. A stage is read by several threads at
/// once and never changes.
protocol Stage: AnyObject {
    var layout: PlaneLayout { get }

    /// The pixels of `area`, which the caller may change, or nil if they are all transparent.
    func tile(_ area: PixelRect, on scratch: Scratch) -> Tile?

    /// What is known of `area` without drawing it. Nil if it is all transparent.
    func extent(in area: PixelRect) -> Extent?

    /// The alpha of each pixel of `area`, which the caller may change.
    func alpha(_ area: PixelRect, on scratch: Scratch) -> Block<Float>
}

extension Stage {
    /// For the stages that have no quicker way than to draw their colour too.
    func alpha(_ area: PixelRect, on scratch: Scratch) -> Block<Float> {
        guard extent(in: area)?.fills(area) != true else { return scratch.block(area.size, filledWith: 1) }
        let tile = tile(area, on: scratch)
        return tile?.alpha?.full ?? scratch.block(area.size, filledWith: tile == nil ? 0 : 1)
    }
}

final class SolidStage: Stage {
    let layout: PlaneLayout
    private let color: Color

    init(_ color: Color, layout: PlaneLayout) {
        self.color = color
        self.layout = layout
    }

    func extent(in area: PixelRect) -> Extent? { color.alpha > 0 ? Extent(area, isOpaque: color.isOpaque) : nil }

    func alpha(_ area: PixelRect, on scratch: Scratch) -> Block<Float> {
        scratch.block(area.size, filledWith: Float(color.alpha))
    }

    func tile(_ area: PixelRect, on scratch: Scratch) -> Tile? {
        color.alpha > 0 ? Tile(color, layout: layout, size: area.size, on: scratch) : nil
    }
}
