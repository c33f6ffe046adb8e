import BipackKernelInterface
import BipackPlan

/// Measures how much screen there is in the colours of cells.
struct CellMeter {
    private let lowSide: CellColor
    private let highSide: CellColor
    private let ordinary: CellColor
    private let perLevel: Float
    private let isGreen: Bool

    init(_ screen: KeyScreen) {
        lowSide = CellColor(screen.hues.lowSide)
        highSide = CellColor(screen.hues.highSide)
        ordinary = CellColor(screen.hues.ordinary)
        perLevel = Float(1 / screen.color.max())
        isGreen = screen.isGreen
    }

    /// As `HueRange.amount(in:)`.
    @inline(__always)
    func amount(in color: CellColor) -> Float { lower(lowSide.dot(color), highSide.dot(color)) }

    /// The share of a cell that the subject hides, by its hue alone.
    @inline(__always)
    func coverage(of color: CellColor, over screen: CellColor) -> Float {
        1 - likelyAmount(in: color) / higher(amount(in: screen), KeyTuning.leastScreenAmount)
    }

    /// The least coverage that leaves no magenta. It is no limit unless the screen is green.
    @inline(__always)
    func leastCoverage(of color: CellColor, over screen: CellColor) -> Float {
        let low = lowSide.dot(color) / higher(lowSide.dot(screen), KeyTuning.leastScreenAmount)
        let high = highSide.dot(color) / higher(highSide.dot(screen), KeyTuning.leastScreenAmount)
        return isGreen ? 1 - KeyMapTuning.mostMagenta - higher(low, high) : -.infinity
    }

    /// How much lighter a colour is than a screen whose light is dimmed to give the same amount. A shadow has none, or
    /// less than none, and nearly anything in front of the screen has some.
    @inline(__always)
    func impurity(of color: CellColor, against screen: CellColor) -> Float {
        let level = amount(in: color) / higher(amount(in: screen), KeyMapTuning.leastLevel)
        return (color.luma - level * screen.luma) / (abs(level) + KeyMapTuning.leastLevel)
    }

    /// More than is certain, for the reason that `KeyTuning.lightLevel` gives.
    @inline(__always)
    private func likelyAmount(in color: CellColor) -> Float {
        let certain = amount(in: color)
        let light = ramp(higher(color.red, higher(color.green, color.blue)) * perLevel, KeyTuning.lightLevel)
        return higher(certain, lower(certain + light * certain, ordinary.dot(color)))
    }
}
