import BipackCore
import BipackDrawing
import BipackKernelInterface

/// A gradient. It is linear in its colours, so the planes of 4:2:0 are computed as they are.
final class GradientStage: Stage {
    let layout: PlaneLayout
    private let ramp: GradientRamp
    private let isOpaque: Bool
    /// What each of the ramp's changes adds to the three components and to alpha.
    private let amounts: [SIMD4<Float>]

    init(_ ramp: GradientRamp, layout: PlaneLayout) {
        self.layout = layout
        self.ramp = ramp
        isOpaque = ramp.isOpaque
        amounts = ramp.changes.map {
            SIMD4<Float>(
                SIMD4(layout.components(of: $0.to) - layout.components(of: $0.from), $0.to.alpha - $0.from.alpha))
        }
    }

    func extent(in area: PixelRect) -> Extent? { Extent(area, isOpaque: isOpaque) }

    func tile(_ area: PixelRect, on scratch: Scratch) -> Tile? {
        var tile = Tile(ramp.first, layout: layout, size: area.size, on: scratch)
        if !isOpaque {
            tile.addAlpha(on: scratch)
        }
        let mark = scratch.mark
        defer { scratch.mark = mark }
        let places = scratch.alpha(over: area, in: layout) { samples, grid, values in
            let (u, v) = ramp.places.ramps(over: samples, grid: grid)
            ramp.isRadial ? scratch.kernels.distance(u: u, v: v, into: values) : scratch.kernels.fill(values, with: u)
        }
        for (change, amount) in zip(ramp.changes, amounts) {
            add(change, amount, at: places, to: tile, on: scratch)
        }
        return tile
    }

    private func add(
        _ change: GradientRamp.Change, _ amount: SIMD4<Float>, at places: Tile.Alpha, to tile: Tile, on scratch: Scratch
    ) {
        let mark = scratch.mark
        defer { scratch.mark = mark }
        func shares(at places: Block<Float>) -> Block<Float> {
            let shares = scratch.copy(places)
            scratch.kernels.remap(shares, gain: Float(change.gain), offset: Float(change.offset))
            return shares
        }
        let full = shares(at: places.full)
        let chroma = layout.isSubsampled ? shares(at: places.chroma) : full
        var index = 0
        tile.forEachPlane { plane, grid in
            scratch.kernels.mix(plane, kept: 1, with: grid == .full ? full : chroma, added: amount[min(index, 3)])
            index += 1
        }
    }
}
