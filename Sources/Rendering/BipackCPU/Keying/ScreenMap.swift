import BipackCore
import BipackKernelInterface
import BipackPlan

private typealias K = KeyMapTuning

/// The screen in one frame, with its shadows and creases.
struct ScreenMap {
    /// How surely each cell is nothing but screen.
    let bareness: CellGrid
    /// The screen's colour in those cells, continued behind the subject.
    let colors: ColorGrid
    /// The luma's texture beyond what the screen itself has.
    let texture: CellGrid

    /// - Parameter plate: The colours of the empty screen, if there is a picture of it. Only the frame's difference to
    ///   it is then continued.
    init(of frame: CoarseFrame, plate: ColorGrid?, key: ColorDifferenceKey) {
        let meter = CellMeter(key.screen)
        let usual = CellColor(key.screen.color)
        let cells = frame.colors
        let known = (plate.map { cells - $0 } ?? cells).planes
        let fallback = plate == nil ? usual.parts : [0, 0, 0]
        let completed = { (planes: [CellGrid]) in
            plate.map { $0 + ColorGrid(planes: planes) } ?? ColorGrid(planes: planes)
        }

        // Thin hair hardly changes the screen's hue, so the map is made twice: roughly, and then from the cells that are
        // as pure as that map says and have no texture.
        let reached = Self.cellsJoinedToPureScreen(cells, usual: usual, meter: meter)
        let rough = completed(
            WeightedGrids(known, by: reached.eroded()).smoothlyInpainted(K.roughScreenSmoothing, fallback: fallback))
        let perBrightness = Float(1 / key.screen.brightness)
        let noise = Float(key.noise)
        let texture = frame.texture.map { higher($0 * perBrightness - noise, 0) }
        bareness = CellGrid(size: frame.size) { index in
            let purity = ramp(meter.impurity(of: cells[index], against: rough[index]), K.bareImpurity)
            let certainty = reached[index] * purity * ramp(texture[index], K.bareTexture)
            return certainty * certainty
        }
        colors = completed(WeightedGrids(known, by: bareness).inpainted(K.screenSmoothing, fallback: fallback))
        self.texture = texture
    }

    /// About the deepest shade that shows within a dozen cells of each, against the brightest screen as near.
    func nearShade() -> CellGrid {
        let half = CellGrid(size: colors.size) { [colors] in colors[$0].luma }.halved()
        let lumas = half.halved()
        let lit = lumas.dilated(by: 3).smoothed()
        let shade = CellGrid(size: lumas.size) { higher(1 - lumas[$0] / higher(lit[$0], 1e-3) - K.nearShadeFloor, 0) }
        return shade.dilated(by: 2).smoothed().smoothed().doubled(to: half.size).doubled(to: colors.size)
    }

    /// The share of the light that is missing from each cell of a screen.
    func shade(of screen: ColorGrid, plate: ColorGrid?, key: ColorDifferenceKey) -> CellGrid {
        let lumas = CellGrid(size: screen.size) { screen[$0].luma }
        let lit =
            plate.map { plate in CellGrid(size: screen.size) { plate[$0].luma } }
            ?? litLumas(lumas, usual: CellColor(key.screen.color).luma)
        return CellGrid(size: screen.size) { ramp(1 - lumas[$0] / higher(lit[$0], 1e-3), (K.leastShade, 1)) }
    }

    private func litLumas(_ lumas: CellGrid, usual: Float) -> CellGrid {
        let weights = CellGrid(size: lumas.size) { [bareness] in bareness[$0] * ramp(lumas[$0] / usual, K.litLevel) }
        return WeightedGrids([lumas], by: weights).smoothlyInpainted(K.lightSmoothing, fallback: [usual])[0]
    }

    /// By colour alone, a hot spot looks like a veil. But it can be reached from pure screen without crossing an edge, so
    /// a flood fill from there finds it. A shadow is pure, and so the fill crosses its edge however hard that is.
    private static func cellsJoinedToPureScreen(_ cells: ColorGrid, usual: CellColor, meter: CellMeter) -> CellGrid {
        // Black that only a pale screen lights is more saturated than that screen, so its luma tells the truer level.
        let perLuma = 1 / usual.luma
        let amounts = CellGrid(size: cells.size) { lower(meter.amount(in: cells[$0]), cells[$0].luma * perLuma) }
        let impurities = CellGrid(size: cells.size) { meter.impurity(of: cells[$0], against: usual) }
        let seeds = CellGrid(size: cells.size) {
            ramp(impurities[$0], K.seedImpurity) * ramp(amounts[$0], K.seedAmount)
        }
        let highest = amounts.dilated()
        let lowest = amounts.eroded()
        let limits = CellGrid(size: cells.size) { index in
            let even =
                ramp(highest[index] - lowest[index], K.floodUnevenness) * ramp(impurities[index], K.floodImpurity)
            return higher(even, ramp(impurities[index], K.seedImpurity)) * ramp(amounts[index], K.floodAmount)
        }
        return seeds.eroded().floodFilled(upTo: limits)
    }
}
