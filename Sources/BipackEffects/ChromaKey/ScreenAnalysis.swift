import BipackCore
import BipackPlan

/// Finds a screen, and the levels that clear it, in surveys of a few frames.
struct ScreenAnalysis {
    /// A colour less saturated than this is no screen.
    private static let leastSaturation = 0.12
    /// A screen's hue stays within this many degrees under any light.
    private static let hueSpread = 12.0
    /// The share of a picture that a green or blue screen must fill. Any other hue must fill four times as much,
    /// since skin, wood and cardboard are everywhere.
    private static let leastShare = 0.06

    private let surveys: [ColorSurvey]

    init(_ surveys: [ColorSurvey]) {
        self.surveys = surveys
    }

    /// The typical colour of the hue that looks most like a screen, if any does.
    func screenColor() -> Components? {
        var byHue = [[Components]](repeating: [], count: 360)
        let seen = surveys.map { $0.colors.compactMap { $0 } }
        for color in seen.joined() where color.saturation >= Self.leastSaturation {
            byHue[Int(color.hue) % 360].append(color)
        }
        let neighbours = { (hue: Int) in (-Int(Self.hueSpread)...Int(Self.hueSpread)).map { (hue + $0 + 360) % 360 } }
        let scores = byHue.indices.map { hue in
            let isUsual = (85...255).contains(hue)
            return Double(neighbours(hue).reduce(0) { $0 + byHue[$1].count }) * (isUsual ? 1 : 0.25)
        }
        // A frame without the screen, such as a title, must not count against it.
        let needed =
            Self.leastShare * Double(max(1, seen.map(\.count).max() ?? 0)) * max(1, Double(surveys.count) / 2)
        guard let best = scores.indices.max(by: { scores[$0] < scores[$1] }), scores[best] >= needed else { return nil }

        let members = neighbours(best).flatMap { byHue[$0] }
        let median = { (part: Int) in members.map { $0[part] }.quantile(0.5) ?? 0 }
        return Components(median(0), median(1), median(2))
    }

    /// The coverage that nearly all of the bare screen stays under, and that nearly all of the subject stays over.
    func clipLevels(for screen: Screen) -> (black: Double, white: Double) {
        let screenHue = screen.color.hue
        let coverage = { (color: Components) in 1 - screen.amount(in: color) }
        let bare = inner { coverage($0) < 0.65 && hueDistance($0.hue, screenHue) <= Self.hueSpread }.map(coverage)
        let solid = inner { coverage($0) >= 0.65 }.map(coverage)

        // The margins are for the noise and the frames that the surveys did not see.
        let black = ((bare.quantile(0.995) ?? 0.1) + 0.04).clamped(to: 0.05...0.6)
        let white = ((solid.quantile(0.05) ?? 1) - 0.02).clamped(to: max(0.7, black + 0.25)...1)
        return (black, white)
    }

    /// The colours that pass a test together with their four neighbours. That leaves out edges, which are mixtures.
    private func inner(where test: (Components) -> Bool) -> [Components] {
        surveys.flatMap { survey in
            let width = survey.size.width
            let passes = survey.colors.map { $0.map(test) ?? false }
            return passes.indices.filter { index in
                let (left, right) = (index % width > 0 ? index - 1 : index, (index + 1) % width > 0 ? index + 1 : index)
                let (above, below) = (index >= width ? index - width : index, min(index + width, passes.count - 1))
                return passes[index] && passes[left] && passes[right] && passes[above] && passes[below]
            }.compactMap { survey.colors[$0] }
        }
    }
}

extension [Double] {
    /// The value that a share of the others lies below.
    fileprivate func quantile(_ share: Double) -> Double? {
        isEmpty ? nil : sorted()[Int(Double(count - 1) * share)]
    }
}
