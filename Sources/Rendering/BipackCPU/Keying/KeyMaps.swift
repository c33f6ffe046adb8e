import BipackCore
import BipackKernelInterface
import BipackPlan

private typealias K = KeyMapTuning

/// Coarse maps of one frame, which guide the difference key. Nothing comes from other frames.
///
/// A map has a value for each cell, a square of a few pixels. Coverage is the share of a cell that the subject hides.
struct KeyMaps {
    /// The screen's colour, continued behind the subject. With a plate, it is what must be added to that.
    let screen: ColorGrid
    /// The colour of the subject nearby.
    let subject: ColorGrid
    /// 0 in bare screen, and 1 on and around anything else. It keeps the screen's noise out of the result.
    let presence: CellGrid
    /// 1 well inside the subject, which is opaque whatever its single pixels measure.
    let core: CellGrid
    /// 1 further inside still, where no screen is mixed into its colour.
    let interior: CellGrid
    /// How much R − Y and B − Y rise with luma, as shares of `KeyTuning.steepestChroma`.
    let slopes: [CellGrid]
    /// The alpha of the shadows that are kept, if any are.
    let shadows: CellGrid?

    /// - Parameter plate: The colours of the empty screen, if there is a picture of it.
    init(of frame: CoarseFrame, plate: ColorGrid?, key: ColorDifferenceKey) {
        let size = frame.size
        let map = ScreenMap(of: frame, plate: plate, key: key)
        let coverage = Self.coverage(of: frame, over: map.colors, key: key)
        let black = Float(key.clipBlack)
        let white = Float(key.clipWhite)
        let interior = coverage.map { ramp($0 - white / 2, K.solidAboveHalfWhite) }.eroded(by: K.interiorReach)
        let solid = Self.solidCells(around: interior, coverage: coverage)
        let unmixer = Unmixer(frame.colors, solid: solid, coverage: coverage, texture: map.texture, key: key)
        let behind = unmixer.screen(from: map)
        screen = plate.map { behind - $0 } ?? behind
        subject = unmixer.subject(over: behind)
        presence = coverage.withoutLinesAlongBorder().map { ramp($0 - black, K.visibleAboveBlack) }.dilated()
        core = CellGrid(size: size) { higher(solid[$0], interior[$0]) }
        self.interior = interior
        slopes = Self.slopes(in: frame, key: key)
        shadows = key.shadows > 0 ? map.shade(of: behind, plate: plate, key: key).map { $0 * Float(key.shadows) } : nil
    }

    private static func coverage(of frame: CoarseFrame, over screen: ColorGrid, key: ColorDifferenceKey) -> CellGrid {
        let meter = CellMeter(key.screen)
        return CellGrid(size: frame.size) { [colors = frame.colors, alphas = frame.alphas] index in
            let coverage = meter.coverage(of: colors[index], over: screen[index])
            return alphas[index] < K.leastAlpha ? 0 : coverage
        }
    }

    /// Skin has less green than grey has, so it still measures as solid with a third of screen mixed in. Such a cell is
    /// found by the higher coverage beside it.
    private static func solidCells(around interior: CellGrid, coverage: CellGrid) -> CellGrid {
        let near = interior.dilated(by: K.solidReach)
        let highest = coverage.dilated()
        return CellGrid(size: coverage.size) { near[$0] * ramp(highest[$0] - coverage[$0], K.solidBelowNeighbours) }
    }

    /// A regression of chroma on luma around each cell, as in a guided filter. It tells dark hair from fair.
    private static func slopes(in frame: CoarseFrame, key: ColorDifferenceKey) -> [CellGrid] {
        let least = K.leastVariance + K.noiseInVariance * Float(key.noise * key.noise)
        let scales = frame.variance.smoothed().map { 1 / (KeyTuning.steepestChroma * ($0 + least)) }
        return frame.covariances.map { $0.smoothed() }.map { covariance in
            CellGrid(size: frame.size) { clamped(covariance[$0] * scales[$0], -1, 1) }
        }
    }
}

extension CellGrid {
    /// Cameras and codecs leave a dark line along a picture's border, which is no subject.
    fileprivate func withoutLinesAlongBorder() -> CellGrid {
        let width = size.width
        let height = size.height
        guard width > 2, height > 2 else { return self }
        var grid = self
        func limit(_ border: Int, to inner: Int) {
            grid.values[border] = grid[border] < K.borderLineCoverage ? lower(grid[border], grid[inner]) : grid[border]
        }
        for x in 0..<width {
            limit(x, to: x + width)
            limit(x + (height - 1) * width, to: x + (height - 2) * width)
        }
        for start in stride(from: 0, to: size.area, by: width) {
            limit(start, to: start + 1)
            limit(start + width - 1, to: start + width - 2)
        }
        return grid
    }
}
