import BipackCore
import BipackKernelInterface

/// Values that are known in some cells better than in others.
struct WeightedGrids {
    /// Each value multiplied by its weight.
    let sums: [CellGrid]
    let weights: CellGrid

    /// Values for every cell: its own where it has weight, else those of the nearest cells that have.
    ///
    /// - Parameter fallback: The values if no cell has any weight.
    func inpainted(_ smoothing: KeyMapTuning.Smoothing, fallback: [Float]) -> [CellGrid] {
        let size = weights.size
        let around =
            size.area == 1
            ? fallback.map { value in weights.map { _ in value } }
            : smoothlyInpainted((smoothing.coarser, smoothing.coarser), fallback: fallback)
        let own = smoothing.own
        let scales = weights.map { 1 / ($0 + own) }
        return zip(sums, around).map { sums, around in
            CellGrid(size: size) { (sums[$0] + own * around[$0]) * scales[$0] }
        }
    }

    /// The same on cells of twice the size.
    func smoothlyInpainted(_ smoothing: KeyMapTuning.Smoothing, fallback: [Float]) -> [CellGrid] {
        halved().inpainted(smoothing, fallback: fallback).map { $0.doubled(to: weights.size) }
    }

    private func halved() -> WeightedGrids { WeightedGrids(sums: sums.map { $0.halved() }, weights: weights.halved()) }
}

extension WeightedGrids {
    init(_ values: [CellGrid], by weights: CellGrid) {
        self.init(
            sums: values.map { values in CellGrid(size: weights.size) { weights[$0] * values[$0] } }, weights: weights)
    }
}
