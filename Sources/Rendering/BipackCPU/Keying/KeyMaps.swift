import BipackCore
import BipackKernelInterface
import BipackPlan

private typealias K = KeyMapTuning

/// Coarse maps of one frame, which guide the difference key. Nothing comes from other frames.
///
/// A map has a value for each cell, a square of a few pixels. Coverage is the share of a cell that the subject hides.
struct KeyMaps {
    /// The screen's colour, continued behind the subject.
    let screen: CellGrid<WeightedColor>
    /// The colour of the nearest solid subject.
    let subject: CellGrid<WeightedColor>
    /// 0 in bare screen, and 1 on and around anything else. It keeps the screen's noise out of the result.
    let presence: CellGrid<Float>
    /// 1 well inside the subject, which is opaque whatever its single pixels measure.
    let core: CellGrid<Float>

    /// - Parameters:
    ///   - cells: The mean straight colour of each cell, and its alpha.
    ///   - plate: The same of the empty screen, if there is a picture of it.
    init(of cells: CellGrid<SIMD4<Float>>, plate: CellGrid<SIMD4<Float>>?, key: ColorDifferenceKey) {
        let frame = CoarseFrame(cells, key: key)
        let screen = plate ?? frame.screenMap()
        let coverage = frame.coverage(over: screen)
        let interior = frame.solidity(of: coverage).eroded(by: K.interiorReach)
        // Skin has less green than grey has, so it still measures as solid with a third of screen mixed in. Such a cell
        // is found by the higher coverage beside it.
        let highest = coverage.dilated(by: K.purityReach)
        let purity = CellGrid(size: cells.size) { ramp(highest[$0] - coverage[$0], K.purity) }
        let nearInterior = interior.dilated(by: K.wideReach)
        let wideAreas = CellGrid(size: cells.size) { nearInterior[$0] * purity[$0] }
        let strict = frame.strictCoverage(coverage, over: screen, exceptIn: wideAreas)
        let solid = frame.solidity(of: strict).eroded()
        self.screen = screen
        subject = frame.subjectMap(coverage: strict, screen: screen, wideAreas: wideAreas, purity: purity)
        presence = frame.visibility(of: coverage.withoutLinesAlongBorder()).dilated()
        core = CellGrid(size: cells.size) { higher(solid[$0] * purity[$0], higher(wideAreas[$0], interior[$0])) }
    }
}

/// The cells of a frame, and the steps that make maps of them.
///
/// The loops capture copies of the properties that they read, so that those stay in registers.
private struct CoarseFrame {
    private let cells: CellGrid<SIMD4<Float>>
    /// The amount of screen in each cell.
    private let amounts: CellGrid<Float>
    private let screenColor: SIMD3<Float>
    private let screenHues: ScreenAmount
    private let mixingHues: ScreenAmount
    private let black: Float
    private let white: Float

    init(_ cells: CellGrid<SIMD4<Float>>, key: ColorDifferenceKey) {
        let screenHues = ScreenAmount(key.screen.hues)
        self.cells = cells
        self.screenHues = screenHues
        amounts = cells.map { screenHues.amount(in: $0) }
        screenColor = SIMD3<Float>(key.screen.color)
        mixingHues = ScreenAmount(key.screen.mixingHues)
        black = Float(key.clipBlack)
        white = Float(key.clipWhite)
    }

    func visibility(of coverage: CellGrid<Float>) -> CellGrid<Float> {
        let levels = (black + K.visibleAboveBlack.from, K.visibleGain * black + K.visibleAboveBlack.to)
        return coverage.map { ramp($0, levels) }
    }

    func solidity(of coverage: CellGrid<Float>) -> CellGrid<Float> {
        let levels = (white - K.solidBelowWhite.from, white - K.solidBelowWhite.to)
        return coverage.map { ramp($0, levels) }
    }

    func coverage(over screen: CellGrid<WeightedColor>) -> CellGrid<Float> {
        CellGrid(size: cells.size) { [cells, amounts, screenHues] in
            cells[$0].w < K.leastAlpha ? 0 : screenHues.coverage(amount: amounts[$0], over: screen[$0])
        }
    }

    /// Half hair and half green is olive, which by its hue alone is subject. So outside the subject's wide areas, such a
    /// colour counts as a warmer one with screen showing through.
    func strictCoverage(
        _ coverage: CellGrid<Float>, over screen: CellGrid<WeightedColor>, exceptIn wideAreas: CellGrid<Float>
    ) -> CellGrid<Float> {
        CellGrid(size: cells.size) { [cells, mixingHues] index in
            let strict = mixingHues.coverage(amount: mixingHues.amount(in: cells[index]), over: screen[index])
            return higher(wideAreas[index], lower(coverage[index], strict))
        }
    }

    /// Each cell's colour with the screen taken out, counting by how certain that is, and continued into the rest.
    func subjectMap(
        coverage: CellGrid<Float>, screen: CellGrid<WeightedColor>, wideAreas: CellGrid<Float>, purity: CellGrid<Float>
    ) -> CellGrid<WeightedColor> {
        let solid = coverage.map { [white] in ramp($0, (white - K.sampleBelowWhite, white)) }.eroded()
        let samples = CellGrid(size: cells.size) { [cells] index -> WeightedColor in
            let share = clamped(coverage[index])
            let certainty = higher(solid[index], wideAreas[index]) + K.partialWeight * share * share * share
            let weight = certainty * (K.impureWeight + K.pureWeight * purity[index])
            let color = (cells[index] - (1 - share) * screen[index]) * (1 / higher(share, K.leastCoverage))
            return weight * SIMD4(clamped(color.x), clamped(color.y), clamped(color.z), 1)
        }
        return samples.inpainted(smoothing: K.subjectSmoothing, fallback: K.fallbackSubject)
    }

    /// A smooth map of the cells that are screen. Hair darkens the screen without changing its hue, so the map is made
    /// twice, the second time without the cells where something shows against the first.
    func screenMap() -> CellGrid<WeightedColor> {
        let weights = screenWeights()
        let first = screenMap { weights[$0] }
        let visible = visibility(of: coverage(over: first)).dilated()
        return screenMap { weights[$0] * (1 - visible[$0]) }
    }

    /// On cells of twice the size, since the screen's light changes slowly.
    @inline(__always)
    private func screenMap(weight: (Int) -> Float) -> CellGrid<WeightedColor> {
        let weighted = CellGrid(size: cells.size) { [cells] in
            weight($0) * SIMD4(cells[$0].x, cells[$0].y, cells[$0].z, 1)
        }
        let coarse = weighted.halved().inpainted(smoothing: K.screenSmoothing, fallback: SIMD4(screenColor, 1))
        return coarse.doubled(to: cells.size)
    }

    /// How surely each cell is screen. By colour alone, a bright patch looks like a translucent subject, and a shadow
    /// like hair. But both can be reached from pure screen without crossing an edge, so a flood fill from there finds
    /// them.
    private func screenWeights() -> CellGrid<Float> {
        let impurity = impurities()
        let seeds = CellGrid(size: cells.size) { [amounts] in
            ramp(impurity[$0], K.seedImpurity) * ramp(amounts[$0], K.seedAmount)
        }
        let highest = amounts.dilated()
        let lowest = amounts.eroded()
        let limits = CellGrid(size: cells.size) { [amounts] index in
            let evenness = ramp(highest[index] - lowest[index], K.floodUnevenness)
            return evenness * ramp(impurity[index], K.floodImpurity) * ramp(amounts[index], K.floodAmount)
        }
        return seeds.eroded().floodFilled(upTo: limits)
    }

    /// How far each cell's colour is from the screen's colour at the same brightness.
    private func impurities() -> CellGrid<Float> {
        let chroma = screenColor - screenColor.sum() / 3
        let perBrightness = screenColor / dot(screenColor, screenColor)
        let perChroma = 1 / dot(chroma, chroma).squareRoot()
        return cells.map { [screenColor] cell -> Float in
            let color = SIMD3(cell.x, cell.y, cell.z)
            let brightness = dot(color, perBrightness)
            let difference = color - brightness * screenColor
            return dot(difference, difference).squareRoot() * perChroma / higher(brightness, K.leastBrightness)
        }
    }
}

extension CellGrid<Float> {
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

/// A range of hues in floats, which measures the amount of screen in a cell.
private struct ScreenAmount {
    private let low: SIMD3<Float>
    private let high: SIMD3<Float>

    init(_ hues: HueRange) {
        low = SIMD3<Float>(hues.lowSide)
        high = SIMD3<Float>(hues.highSide)
    }

    @inline(__always)
    func amount(in cell: SIMD4<Float>) -> Float {
        let color = SIMD3(cell.x, cell.y, cell.z)
        return lower(dot(low, color), dot(high, color))
    }

    /// The coverage of a cell that has this amount of screen, where the bare screen has this colour.
    @inline(__always)
    func coverage(amount: Float, over screen: SIMD4<Float>) -> Float {
        1 - amount / higher(self.amount(in: screen), KeyTuning.leastScreenAmount)
    }
}

@inline(__always)
private func dot(_ a: SIMD3<Float>, _ b: SIMD3<Float>) -> Float { a.x * b.x + a.y * b.y + a.z * b.z }

@inline(__always)
private func clamped(_ value: Float) -> Float { lower(higher(value, 0), 1) }

@inline(__always)
private func ramp(_ value: Float, _ ramp: K.Ramp) -> Float {
    clamped((value - ramp.from) * (1 / (ramp.to - ramp.from)))
}
