import BipackCore
import BipackKernelInterface

extension Occupancy {
    /// A value this near to 0 or to 1 could not move a 10-bit sample.
    private static let tolerance: Float = 1 / 4096

    func measure(_ values: Block<Float>, at area: PixelRect, on scratch: Scratch) {
        set(area) { shown, translucent in
            scratch.kernels.mark(values, awayFrom: 0, by: Self.tolerance, isHalved: false, in: shown)
            scratch.kernels.mark(values, awayFrom: 1, by: Self.tolerance, isHalved: false, in: translucent)
        }
    }

    /// The colour counts too, since it can glow where there is no alpha.
    func measure(_ tile: Tile, at area: PixelRect, on scratch: Scratch) {
        set(area) { shown, translucent in
            func mark(_ values: Block<Float>, awayFrom value: Float, in marks: UnsafeMutablePointer<UInt64>) {
                let isHalved = values.width < area.columns.count
                scratch.kernels.mark(values, awayFrom: value, by: Self.tolerance, isHalved: isHalved, in: marks)
            }
            guard let alpha = tile.alpha else { return }
            // Alpha comes first, since the cells that it marks are then passed over.
            mark(alpha.full, awayFrom: 0, in: shown)
            mark(alpha.full, awayFrom: 1, in: translucent)
            if tile.layout.isSubsampled {
                mark(alpha.chroma, awayFrom: 1, in: translucent)
            }
            tile.forEachPlane { values, _ in mark(values, awayFrom: 0, in: shown) }
        }
    }
}
