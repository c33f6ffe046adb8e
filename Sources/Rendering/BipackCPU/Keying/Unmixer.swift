import BipackCore
import BipackKernelInterface
import BipackPlan

private typealias K = KeyMapTuning

/// Takes the cells that are partly covered apart into screen and subject. That has more unknowns than a colour has
/// numbers, so it starts from a guess at the subject's colour.
struct Unmixer {
    private let cells: ColorGrid
    /// 1 where a cell is known to be all subject.
    private let solid: CellGrid
    /// By hue alone, from 0 to 1.
    private let coverage: CellGrid
    private let guesses: ColorGrid
    private let key: ColorDifferenceKey

    init(_ cells: ColorGrid, solid: CellGrid, coverage: CellGrid, texture: CellGrid, key: ColorDifferenceKey) {
        self.cells = cells
        self.solid = solid
        self.coverage = coverage.map { clamped($0) }
        self.key = key
        let samples = WeightedGrids(cells.planes, by: solid)
        let near = ColorGrid(planes: samples.smoothlyInpainted(K.solidSmoothing, fallback: Self.grey))
        let offset = CellColor(K.guessOffset) - K.guessFromScreen * CellColor(key.screen.color)
        let hair = texture.smoothed()
        let skin = CellGrid(size: cells.size) { clamped(coverage[$0]) + K.hairTexture / (K.hairTexture + hair[$0]) }
        let tint = CellColor(K.skinTint)
        guesses = ColorGrid(size: cells.size) { K.guessFromSolid * near[$0] + offset + skin[$0] * tint }
    }

    /// The screen's map with the shadows that lie behind hair and veils, which no bare cell shows.
    ///
    /// Each cell is fitted, by least squares, as a mix of the guess and the screen, plus a change in the screen's level.
    /// That change is held back on a screen that is even, far from any shadow that shows, and where texture tells that the
    /// darkness is hair.
    func screen(from map: ScreenMap) -> ColorGrid {
        let unevenness = K.shadowPrior * Float(key.noise * key.noise)
        let screen = map.colors
        let bareness = map.bareness
        let shade = map.nearShade()
        let changes = weighted { [cells, coverage, guesses, texture = map.texture] index in
            let open = 1 - coverage[index]
            let prior = unevenness * (1 + K.nearShadeGain * shade[index])
            let freedom = prior * open / (1 + texture[index] * (1 / K.shadowTexture))
            let fit = Self.fit(cells[index], between: screen[index], and: guesses[index], freedom: freedom)
            let clear = fit.open * fit.open * fit.open
            return (fit.change, clear * clear * (1 - 0.5 * bareness[index]) * clamped(4 * open))
        }
        let change = changes.smoothlyInpainted(K.shadowSmoothing, fallback: [0])[0]
        return ColorGrid(size: cells.size) { (1 + change[$0] * (1 - bareness[$0])) * screen[$0] }
    }

    /// Each cell's colour with the screen taken out, counting by the cube of its coverage, and continued into the rest.
    func subject(over screen: ColorGrid) -> ColorGrid {
        let shares = shares(over: screen)
        let sums = ColorGrid(size: cells.size) { [cells] in
            shares[$0] * shares[$0] * (cells[$0] - (1 - shares[$0]) * screen[$0])
        }
        let samples = WeightedGrids(sums: sums.planes, weights: shares.map { $0 * $0 * $0 })
        let planes = samples.smoothlyInpainted(K.subjectSmoothing, fallback: Self.grey)
        return ColorGrid(planes: planes.map { $0.map { clamped($0) } })
    }

    private static var grey: [Float] { Array(repeating: K.fallbackGrey, count: 3) }

    /// Half hair and half green is olive, which by its hue alone is subject. So a cell near the line from the screen to the
    /// guess is covered no more than its place on that line says.
    private func shares(over screen: ColorGrid) -> CellGrid {
        let meter = CellMeter(key.screen)
        let most = CellGrid(size: cells.size) { [cells] in clamped(meter.coverage(of: cells[$0], over: screen[$0])) }
        let least = CellGrid(size: cells.size) { [cells] in meter.leastCoverage(of: cells[$0], over: screen[$0]) }
        return CellGrid(size: cells.size) { [cells, solid, guesses] index in
            let (along, trust) = Self.place(of: cells[index], between: screen[index], and: guesses[index])
            let excess = clamped(most[index] - higher(along, least[index]), 0, most[index])
            return higher(solid[index], most[index] - trust * excess)
        }
    }

    /// How far a colour lies along the line from the screen to a subject, and how far that is to be trusted.
    @inline(__always)
    private static func place(of color: CellColor, between screen: CellColor, and subject: CellColor) -> (Float, Float)
    {
        let line = Axes(subject - screen)
        let offset = Axes(color - screen)
        let length = line.product(line) + KeyTuning.lineEpsilon
        let along = line.product(offset) / length
        let miss = offset.product(offset) - along * along * length
        return (along, 1 / (1 + miss * (1 / (K.trustDistance * K.trustDistance))))
    }

    /// - Parameter freedom: The variance that is expected of the screen's level, against that of the fit's error.
    /// - Returns: The share of the cell in which the screen shows, and the relative change of the screen's level.
    @inline(__always)
    private static func fit(_ color: CellColor, between screen: CellColor, and subject: CellColor, freedom: Float) -> (
        open: Float, change: Float
    ) {
        let line = Axes(subject - screen)
        let offset = Axes(color - screen)
        let level = Axes(screen)
        let length = line.product(line) + KeyTuning.lineEpsilon
        let overlap = line.product(level)
        let added =
            freedom * (length * level.product(offset) - overlap * line.product(offset))
            / (length + freedom * (length * level.product(level) - overlap * overlap))
        let open = 1 - clamped((line.product(offset) - added * overlap) / length)
        return (open, clamped(added / higher(open, 0.05), K.levelChange.from, K.levelChange.to))
    }

    @inline(__always)
    private func weighted(_ sample: (_ index: Int) -> (value: Float, weight: Float)) -> WeightedGrids {
        let size = cells.size
        var sums = [CellGrid]()
        let weights = CellGrid(size: size) { (weights: UnsafeMutablePointer<Float>) in
            let grid = CellGrid(size: size) { (index: Int) in
                let (value, weight) = sample(index)
                weights[index] = weight
                return value * weight
            }
            sums = [grid]
        }
        return WeightedGrids(sums: sums, weights: weights)
    }
}

/// A difference of colours along the axes of `KeyTuning.AxisWeights`.
private struct Axes {
    private let luma: Float
    private let warmth: Float
    private let green: Float

    @inline(__always) init(_ color: CellColor) {
        luma = color.luma
        warmth = color.red - color.blue
        green = color.green - 0.5 * (color.red + color.blue)
    }

    @inline(__always) func product(_ other: Axes) -> Float {
        K.axisWeights.luma * luma * other.luma + K.axisWeights.warmth * warmth * other.warmth + green * other.green
    }
}
