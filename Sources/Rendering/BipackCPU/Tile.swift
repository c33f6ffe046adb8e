import BipackCore
import BipackDrawing
import BipackKernelInterface

/// A small piece of a picture in scratch memory, as premultiplied floats.
///
/// Chroma is centred on 0, so in either layout all zeros is transparent, and blending is the same sum. Values may
/// overshoot where a filter rings; they are clamped only when they are stored as output.
struct Tile {
    struct Alpha {
        var full: Block<Float>
        /// On the grid of the second and third plane. In the RGB layout it is `full` itself.
        var chroma: Block<Float>
    }

    /// Large enough that choosing what to do costs little, and small enough to stay in cache and to skip empty parts.
    static let size = PixelSize(512, 32)

    let layout: PlaneLayout
    var color: ColorBlocks
    /// Nil if the tile is opaque.
    var alpha: Alpha?

    init(layout: PlaneLayout, color: ColorBlocks, alpha: Alpha? = nil) {
        self.layout = layout
        self.color = color
        self.alpha = alpha
    }

    init(_ color: Color, layout: PlaneLayout, size: PixelSize, on scratch: Scratch) {
        let values = SIMD3<Float>(layout.components(of: color))
        let chromaSize = layout.chroma.sampleCount(in: size)
        self.layout = layout
        self.color = ColorBlocks(
            scratch.block(size, filledWith: values.x),
            scratch.block(chromaSize, filledWith: values.y),
            scratch.block(chromaSize, filledWith: values.z))
        if !color.isOpaque {
            addAlpha(Float(color.alpha), on: scratch)
        }
    }

    /// Gives an opaque tile planes of alpha.
    mutating func addAlpha(_ value: Float = 1, on scratch: Scratch) {
        guard alpha == nil else { return }
        let full = scratch.block(color.first.size, filledWith: value)
        alpha = Alpha(full: full, chroma: layout == .rgb ? full : scratch.block(color.second.size, filledWith: value))
    }

    /// The same memory, for an area counted from the tile's corner.
    func part(_ area: PixelRect) -> Tile {
        let chroma = layout.chromaArea(area)
        return Tile(
            layout: layout,
            color: ColorBlocks(color.first.part(area), color.second.part(chroma), color.third.part(chroma)),
            alpha: alpha.map { Alpha(full: $0.full.part(area), chroma: $0.chroma.part(chroma)) })
    }

    /// Visits every plane once, alpha too, with the grid that it lies on.
    func forEachPlane(_ body: (Block<Float>, SampleGrid) -> Void) {
        body(color.first, .full)
        body(color.second, layout.chroma)
        body(color.third, layout.chroma)
        guard let alpha else { return }
        body(alpha.full, .full)
        if layout.isSubsampled {
            body(alpha.chroma, layout.chroma)
        }
    }

    func multiplyColor(by factors: Alpha, on scratch: Scratch) {
        scratch.kernels.multiply(color.first, by: factors.full)
        scratch.kernels.multiply(color.second, by: factors.chroma)
        scratch.kernels.multiply(color.third, by: factors.chroma)
    }

    mutating func multiplyAlpha(by factors: Alpha, on scratch: Scratch) {
        guard let alpha else {
            alpha = factors
            return
        }
        scratch.kernels.multiply(alpha.full, by: factors.full)
        if layout.isSubsampled {
            scratch.kernels.multiply(alpha.chroma, by: factors.chroma)
        }
    }

    /// Divides the colour by alpha. Only the output, or a step that multiplies it again, should call it.
    func unpremultiply(on scratch: Scratch) {
        guard let alpha else { return }
        scratch.kernels.unpremultiply(color.first, alpha: alpha.full)
        scratch.kernels.unpremultiply(color.second, alpha: alpha.chroma)
        scratch.kernels.unpremultiply(color.third, alpha: alpha.chroma)
    }

    /// Sets this tile to itself × `kept` + `other` × `added`, alpha included.
    mutating func mix(kept: Float, with other: Tile, added: Float, on scratch: Scratch) {
        var other = other
        if alpha != nil || other.alpha != nil || abs(kept + added - 1) > 1e-6 {
            addAlpha(on: scratch)
            other.addAlpha(on: scratch)
        }
        mixPlanes(kept: kept, with: other, added: added, on: scratch)
    }

    /// The same in place, for two tiles that both have alpha or both have none.
    func mixPlanes(kept: Float, with other: Tile, added: Float, on scratch: Scratch) {
        let mix = { (block: Block<Float>, other: Block<Float>) in
            scratch.kernels.mix(block, kept: kept, with: other, added: added)
        }
        mix(color.first, other.color.first)
        mix(color.second, other.color.second)
        mix(color.third, other.color.third)
        guard let alpha, let others = other.alpha else { return }
        mix(alpha.full, others.full)
        if layout.isSubsampled {
            mix(alpha.chroma, others.chroma)
        }
    }

    /// Blends this tile over one of the same size.
    func composite(over below: Tile, on scratch: Scratch) {
        guard let alpha else {
            scratch.kernels.copy(color.first, into: below.color.first)
            scratch.kernels.copy(color.second, into: below.color.second)
            scratch.kernels.copy(color.third, into: below.color.third)
            if let covered = below.alpha {
                scratch.kernels.fill(covered.full, with: 1)
                scratch.kernels.fill(covered.chroma, with: 1)
            }
            return
        }
        scratch.kernels.composite(color.first, alpha: alpha.full, over: below.color.first)
        scratch.kernels.composite(color.second, alpha: alpha.chroma, over: below.color.second)
        scratch.kernels.composite(color.third, alpha: alpha.chroma, over: below.color.third)
        guard let covered = below.alpha else { return }
        scratch.kernels.composite(alpha.full, alpha: alpha.full, over: covered.full)
        if layout.isSubsampled {
            scratch.kernels.composite(alpha.chroma, alpha: alpha.chroma, over: covered.chroma)
        }
    }
}

extension Scratch {
    /// Values for an area on each grid of a layout. `values` is given the area in that grid's own samples.
    func alpha(over area: PixelRect, in layout: PlaneLayout, _ values: (PixelRect, SampleGrid, Block<Float>) -> Void)
        -> Tile.Alpha
    {
        let full = block(area.size)
        values(area, .full, full)
        guard layout.isSubsampled else { return Tile.Alpha(full: full, chroma: full) }
        let chroma = block(layout.chromaArea(area).size)
        values(layout.chromaArea(area), layout.chroma, chroma)
        return Tile.Alpha(full: full, chroma: chroma)
    }

    /// Whether nothing of a tile shows. Its colour can glow where it has no alpha.
    func isClear(_ tile: Tile) -> Bool {
        tile.alpha.map { isClear($0.full) } == true && isClear(tile.color.first) && isClear(tile.color.second)
            && isClear(tile.color.third)
    }

    /// Whether alpha is so low everywhere that it could not move a 10-bit sample.
    func isClear(_ alpha: Block<Float>) -> Bool { kernels.isNear(alpha, to: 0, within: 1 / 2048) }
}
