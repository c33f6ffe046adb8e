import BipackCore
import BipackDrawing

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
}

final class SolidStage: Stage {
    let layout: PlaneLayout
    private let color: Color

    init(_ color: Color, layout: PlaneLayout) {
        self.color = color
        self.layout = layout
    }

    func extent(in area: PixelRect) -> Extent? { color.alpha > 0 ? Extent(area, isOpaque: color.isOpaque) : nil }

    func tile(_ area: PixelRect, on scratch: Scratch) -> Tile? {
        color.alpha > 0 ? Tile(color, layout: layout, size: area.size, on: scratch) : nil
    }
}
