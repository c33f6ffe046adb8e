import BipackCore
import BipackPlan

package struct Look: Effect {
    package let name = "look"
    package let mayBrighten = true
    package let summary = "Gives the picture one of eight photographic looks."

    package var parameters: [Parameter] { [style, amount] }

    package let style = Parameter(
        "name", .choice(Grade.looks.map(\.key)), default: nil,
        "Colour: chrome (rich), fade (soft, lifted blacks), instant (instant film), process (cool), transfer (warm). "
            + "Black and white: mono (soft), tonal (as it is), noir (hard).")
    private let amount = Parameter(
        "amount", .number(0...1), default: .number(1),
        "From the original at 0 to the full look at 1.")

    /// Each table is made when it is first used.
    private static let tables = Locked<[String: ColorTable]>([:])

    package init() {}

    package func steps(_ arguments: Arguments) -> [Step] {
        let chosen = arguments.name(style)
        guard arguments.number(amount) > 0, let grade = Grade.looks.first(where: { $0.key == chosen })?.value else {
            return []
        }
        let table = Self.tables.withLock { tables in
            let table = tables[chosen] ?? ColorTable(name: chosen, grade.apply)
            tables[chosen] = table
            return table
        }
        return [.table(table, amount: arguments.number(amount))]
    }
}

/// A colourist's controls, in the order that they act.
private struct Grade {
    static let looks: KeyValuePairs<String, Grade> = [
        "chrome": Grade(
            tones: [0, 0.215, 0.515, 0.795, 1], saturation: 1.32, skinSaturation: 1.1,
            shadows: [-0.008, 0, 0.014], highlights: [0.008, 0.003, -0.008]),
        "fade": Grade(
            tones: [0.1, 0.305, 0.535, 0.76, 0.95], saturation: 0.62, skinSaturation: 0.74,
            shadows: [-0.004, 0, 0.014], highlights: [0.008, 0.003, -0.006]),
        "instant": Grade(
            tones: [0.085, 0.29, 0.56, 0.79, 0.925], saturation: 0.74, skinSaturation: 0.88, cyanBlues: 0.24,
            shadows: [0.012, -0.012, 0.036], midtones: [0.022, 0.004, -0.022], highlights: [0.03, 0.008, -0.052]),
        "mono": Grade(tones: [0.045, 0.275, 0.505, 0.73, 0.945], saturation: 0, filter: [0.3, 0.59, 0.11]),
        "noir": Grade(tones: [0, 0.13, 0.47, 0.84, 1], saturation: 0, filter: [0.48, 0.48, 0.04]),
        "process": Grade(
            tones: [0.025, 0.235, 0.51, 0.78, 0.975], saturation: 0.86, skinSaturation: 0.98, cyanBlues: 0.18,
            shadows: [-0.042, 0.004, 0.062], midtones: [-0.04, 0.01, 0.03], highlights: [-0.022, 0.008, 0.004]),
        "tonal": Grade(saturation: 0),
        "transfer": Grade(
            tones: [0.035, 0.235, 0.525, 0.795, 0.975], saturation: 1.06, skinSaturation: 0.96, cyanBlues: 0.14,
            shadows: [0.016, -0.004, -0.008], midtones: [0.046, 0.002, -0.052], highlights: [0.028, 0.006, -0.058]),
    ]

    /// What becomes of black, a quarter, a half, three quarters and white.
    var tones = [0, 0.25, 0.5, 0.75, 1]
    var saturation: Double
    /// Faces tolerate less than landscapes do, so the hues of skin have their own.
    var skinSaturation: Double?
    /// The weights of the grey that saturation is measured from, like a filter on black and white film.
    var filter = YCbCrMatrix.bt709.lumaWeights
    /// How far blue leans to cyan, as it does in old film's dyes.
    var cyanBlues = 0.0
    /// Tints that are added.
    var shadows = Components.zero
    var midtones = Components.zero
    var highlights = Components.zero

    func apply(to original: Components) -> Components {
        var color = original
        color.y += cyanBlues * max(0, color.z - max(color.x, color.y))
        color = saturated(color)
        color = Components(tone(color.x), tone(color.y), tone(color.z))
        let light = (color * YCbCrMatrix.bt709.lumaWeights).sum()
        color += (1 - light) * (1 - light) * shadows + light * light * highlights
        color += 3 * light * (1 - light) * midtones
        return color.clamped(lowerBound: .zero, upperBound: .one)
    }

    private func saturated(_ color: Components) -> Components {
        let skin = (1.5 - hueDistance(color.hue, 22) / 24).clamped(to: 0...1)
        var factor = saturation.mixed(with: skinSaturation ?? saturation, share: skin)
        // What is vivid already gains less, and keeps its shading instead of clipping.
        if factor > 1 {
            factor = 1 + (factor - 1) * (1 - color.saturation)
        }
        let grey = (color * filter).sum()
        return (grey + factor * (color - grey)).clamped(lowerBound: .zero, upperBound: .one)
    }

    /// A smooth curve through the tones, whose slope at each is that between its neighbours.
    private func tone(_ value: Double) -> Double {
        let last = tones.count - 1
        let index = min(Int(value * Double(last)), last - 1)
        let t = value * Double(last) - Double(index)
        let slope = { (at: Int) in (tones[min(at + 1, last)] - tones[max(at - 1, 0)]) / (at == 0 || at == last ? 1 : 2)
        }
        let rise = tones[index + 1] - tones[index]
        let bend = (1 - t) * (slope(index) - rise) - t * (slope(index + 1) - rise)
        return tones[index] + t * rise + t * (1 - t) * bend
    }
}
