import BipackCore
import BipackPlan

/// What a coarse look at one frame says about each place in it. Nothing comes from other frames.
struct KeyMaps {
    /// The screen's colour, as it is behind the subject too.
    let screen: CellGrid<WeightedColor>
    /// The colour of the nearest solid subject.
    let subject: CellGrid<WeightedColor>
    /// 0 in bare screen, and 1 on and around anything else. It keeps the screen's noise out of the result.
    let presence: CellGrid<Float>
    /// 1 well inside the subject, which is opaque whatever its single pixels say.
    let core: CellGrid<Float>

    /// - Parameters:
    ///   - cells: The mean straight colour of each cell, and its alpha.
    ///   - plate: The same of the empty screen, if there is a picture of it.
    init(of cells: CellGrid<SIMD4<Float>>, plate: CellGrid<SIMD4<Float>>?, key: DifferenceKey) {
        let narrow = Measure(key.screen.wedge)
        let wide = Measure(key.screen.mixingWedge)
        let black = Float(key.clipBlack)
        let white = Float(key.clipWhite)
        let amounts = cells.map(narrow.amount)
        func coverage(over screen: CellGrid<WeightedColor>) -> CellGrid<Float> {
            CellGrid(size: cells.size) {
                cells[$0].w < 0.01 ? 0 : 1 - amounts[$0] / higher(narrow.amount(in: screen[$0]), 0.1)
            }
        }
        let shows = { (coverage: Float) in ramp(coverage, from: black + 0.01, to: 1.5 * black + 0.03) }

        let screen =
            plate
            ?? Self.screen(in: cells, amounts: amounts, color: key.screen.color) {
                coverage(over: $0).map(shows).dilated()
            }
        let covered = coverage(over: screen)
        let solidity = { (coverage: Float) in ramp(coverage, from: white - 0.22, to: white - 0.1) }

        // Half hair and half green is olive, which by its hue alone is subject. So such a colour is believed only where
        // there is a wide area of it, and elsewhere is taken for a warmer one with screen showing through.
        let deep = covered.map(solidity).eroded(by: 4)
        // Skin has less than no green in it, so it still looks solid with a third of screen mixed in. A cell on such a
        // slope gives itself away by the purer ones beside it.
        let purest = covered.dilated(by: 2)
        let wideAreas = deep.dilated(by: 3)
        let purity = CellGrid(size: cells.size) { ramp(purest[$0] - covered[$0], from: 0.25, to: 0.08) }
        let broad = CellGrid(size: cells.size) { wideAreas[$0] * purity[$0] }
        let doubted = CellGrid(size: cells.size) { index in
            higher(
                broad[index],
                lower(covered[index], 1 - wide.amount(in: cells[index]) / higher(wide.amount(in: screen[index]), 0.1)))
        }
        let sure = doubted.map { ramp($0, from: white - 0.06, to: white) }.eroded()
        let samples = CellGrid(size: cells.size) { index -> WeightedColor in
            let share = ramp(doubted[index], from: 0, to: 1)
            let weight =
                (higher(sure[index], broad[index]) + 0.2 * share * share * share) * (0.02 + 0.98 * purity[index])
            var color = (cells[index] - (1 - share) * screen[index]) * (1 / higher(share, 0.05))
            color = SIMD4(
                ramp(color.x, from: 0, to: 1), ramp(color.y, from: 0, to: 1), ramp(color.z, from: 0, to: 1), 1)
            return weight * color
        }
        let inner = doubted.map(solidity).eroded()

        self.screen = screen
        subject = samples.filled(doubt: 0.45, fallback: [0.4, 0.4, 0.4, 1])
        presence = covered.withoutLinesAlongBorder().map(shows).dilated()
        core = CellGrid(size: cells.size) { higher(inner[$0] * purity[$0], higher(broad[$0], deep[$0])) }
    }

    /// A smooth map of the cells that have the screen's hue and purity, at any brightness.
    ///
    /// - Parameter presence: Where something shows against a first such map. Hair darkens the screen without changing
    ///   its hue, so those cells are left out of the second.
    private static func screen(
        in cells: CellGrid<SIMD4<Float>>, amounts: CellGrid<Float>, color: Components,
        presence: (CellGrid<WeightedColor>) -> CellGrid<Float>
    ) -> CellGrid<WeightedColor> {
        let usual = SIMD3<Float>(color)
        let chroma = usual - usual.sum() / 3
        let perBrightness = usual / dot(usual, usual)
        let perChroma = 1 / dot(chroma, chroma).squareRoot()
        let impurity = cells.map { cell -> Float in
            let color = SIMD3(cell.x, cell.y, cell.z)
            let brightness = dot(color, perBrightness)
            let stray = color - brightness * usual
            return dot(stray, stray).squareRoot() * perChroma / higher(brightness, 0.05)
        }
        let pure = CellGrid(size: cells.size) {
            ramp(impurity[$0], from: 0.3, to: 0.1) * ramp(amounts[$0], from: 0.25, to: 0.4)
        }
        // A hot spot is as pale as a veil and a shadow as dark as hair, but both are reached from the pure screen
        // without crossing an edge.
        let highest = amounts.dilated()
        let lowest = amounts.eroded()
        let smooth = CellGrid(size: cells.size) { index in
            ramp(highest[index] - lowest[index], from: 0.09, to: 0.05) * ramp(impurity[index], from: 0.9, to: 0.6)
                * ramp(amounts[index], from: 0.12, to: 0.2)
        }
        let likeness = pure.eroded().spreading(through: smooth)
        // On cells of twice the size, since the screen's light changes slowly.
        @inline(__always) func map(_ weight: (Int) -> Float) -> CellGrid<WeightedColor> {
            CellGrid(size: cells.size) { weight($0) * SIMD4(cells[$0].x, cells[$0].y, cells[$0].z, 1) }
                .halved().filled(doubt: 0.03, fallback: SIMD4(usual, 1)).doubled(to: cells.size)
        }
        let shown = presence(map { likeness[$0] })
        return map { likeness[$0] * (1 - shown[$0]) }
    }
}

extension CellGrid<Float> {
    /// Cameras and codecs leave a dark line along a picture's border, which is no subject.
    fileprivate func withoutLinesAlongBorder() -> CellGrid {
        let width = size.width
        let height = size.height
        guard width > 2, height > 2 else { return self }
        var grid = self
        func follow(_ border: Int, inner: Int) {
            grid.values[border] = grid[border] < 0.5 ? lower(grid[border], grid[inner]) : grid[border]
        }
        for x in 0..<width {
            follow(x, inner: x + width)
            follow(x + (height - 1) * width, inner: x + (height - 2) * width)
        }
        for start in stride(from: 0, to: size.area, by: width) {
            follow(start, inner: start + 1)
            follow(start + width - 1, inner: start + width - 2)
        }
        return grid
    }
}

/// A wedge in floats.
private struct Measure {
    private let low: SIMD3<Float>
    private let high: SIMD3<Float>

    init(_ wedge: Wedge) {
        low = SIMD3<Float>(wedge.lowSide)
        high = SIMD3<Float>(wedge.highSide)
    }

    @inline(__always)
    func amount(in cell: SIMD4<Float>) -> Float {
        let color = SIMD3(cell.x, cell.y, cell.z)
        return lower(dot(low, color), dot(high, color))
    }
}

@inline(__always)
private func dot(_ a: SIMD3<Float>, _ b: SIMD3<Float>) -> Float { a.x * b.x + a.y * b.y + a.z * b.z }

/// 0 up to `from`, and 1 from `to` on.
@inline(__always)
private func ramp(_ value: Float, from: Float, to: Float) -> Float {
    lower(higher((value - from) * (1 / (to - from)), 0), 1)
}
