import BipackCore
import BipackPlan

/// Finds the colour of a green or blue screen, and the clip levels that remove it, from samples of a few frames.
struct ScreenAnalysis {
    /// A colour less saturated than this is no screen.
    private static let leastSaturation = 0.12
    /// A screen's hue stays within this many degrees under any light.
    private static let hueSpread = 12.0
    /// From green to blue. A screen of any other hue must be far purer and fill four times as much, since skin, wood
    /// and cardboard are everywhere.
    private static let usualHues = 85...255
    /// The share of a picture that a screen must fill.
    private static let leastShare = 0.06
    /// Noise makes the subject's coverage uneven too, so the white level is lower by this × the noise.
    private static let whiteForNoise = 1.9

    private let samples: [SampledFrame]

    init(_ samples: [SampledFrame]) {
        self.samples = samples
    }

    /// The typical colour of the hue that looks most like a screen, if any does.
    func screenColor() -> Components? {
        var byHue = [[Components]](repeating: [], count: 360)
        let seen = samples.map { $0.colors.compactMap { $0 } }
        for color in seen.joined() where Self.couldBeScreen(color) {
            byHue[Int(color.hue) % 360].append(color)
        }
        let neighbours = { (hue: Int) in (-Int(Self.hueSpread)...Int(Self.hueSpread)).map { (hue + $0 + 360) % 360 } }
        let scores = byHue.indices.map { hue in
            let isUsual = Self.usualHues.contains(hue)
            return Double(neighbours(hue).reduce(0) { $0 + byHue[$1].count }) * (isUsual ? 1 : 0.25)
        }
        // A frame without the screen, such as a title, must not count against it.
        let needed =
            Self.leastShare * Double(max(1, seen.map(\.count).max() ?? 0)) * max(1, Double(samples.count) / 2)
        guard let best = scores.indices.max(by: { scores[$0] < scores[$1] }), scores[best] >= needed else { return nil }

        let members = neighbours(best).flatMap { byHue[$0] }
        let median = { (part: Int) in members.map { $0[part] }.quantile(0.5) ?? 0 }
        // In whole levels, so that a project which spells it out gives the same frames.
        return (255 * Components(median(0), median(1), median(2))).rounded(.toNearestOrEven) / 255
    }

    private static func couldBeScreen(_ color: Components) -> Bool {
        color.saturation
            >= (usualHues.contains(Int(color.hue)) ? leastSaturation : max(leastSaturation, 0.7 * color.max()))
    }

    /// The coverage that most of the bare screen stays under, and that most of the subject reaches.
    func clipLevels(for screen: KeyScreen) -> (black: Double, white: Double) {
        var bare = [Double]()
        var grain = [Double]()
        var solid = [Double]()
        for sample in samples {
            let amounts = sample.colors.map { $0.map(screen.hues.amount) ?? .nan }
            let lumas = sample.colors.map { (($0 ?? .zero) * YCbCrMatrix.bt709.lumaWeights).sum() }
            let isBare = zip(sample.colors, amounts).map {
                $1 > 0.35 && hueDistance($0?.hue ?? 0, screen.color.hue) <= Self.hueSpread
            }
            // Points beside something else are left out, since edges and hair are mixtures.
            let isOnScreen = { (index: Int) in isBare[index] }
            // What is as light as the screen and has some of its colour may well be a veil.
            let isSolid = zip(sample.colors, amounts).map {
                $1 <= (($0?.max() ?? 0) < 0.75 * screen.color.max() ? 0.35 : 0.1)
            }
            let isOnSubject = { (index: Int) in isSolid[index] }
            sample.forEachPoint(withNeighboursWhere: isOnScreen) { index, around in
                // The key follows the light on the screen, so only what is finer than its map counts.
                let mean = { (values: [Double]) in around.reduce(0) { $0 + values[$1] } / Double(around.count) }
                bare.append(1 - amounts[index] / mean(amounts))
                grain.append((mean(lumas) - lumas[index]) / screen.brightness)
            }
            sample.forEachPoint(withNeighboursWhere: isOnSubject) { index, _ in
                solid.append(1 - amounts[index])
            }
        }
        // From the bulk of the points, since the furthest ones are as likely to be hair or a veil as noise.
        // A codec smooths chroma much more than luma, so noise shows in either.
        let noise = max(bare.quantile(0.75) ?? 0.02, 0.75 * (grain.quantile(0.75) ?? 0))
        let black = (1.2 * noise).clamped(to: 0.006...0.4)
        let white = ((solid.quantile(0.2) ?? 1) - 0.02).clamped(to: max(0.71, black + 0.25)...0.96)
        return (black, white - Self.whiteForNoise * min(black, ColorDifferenceKey.mostNoise))
    }
}

extension SampledFrame {
    /// Visits the points that pass a test together with the eight around them.
    fileprivate func forEachPoint(
        withNeighboursWhere passes: (Int) -> Bool, _ visit: (_ index: Int, _ around: [Int]) -> Void
    ) {
        let width = size.width
        var around = [Int](repeating: 0, count: 8)
        let offsets = [-width - 1, -width, -width + 1, -1, 1, width - 1, width, width + 1]
        for index in colors.indices where index > width && index + width + 1 < colors.count && passes(index) {
            for slot in around.indices {
                around[slot] = index + offsets[slot]
            }
            if index % width > 0, (index + 1) % width > 0, around.allSatisfy(passes) { visit(index, around) }
        }
    }
}

extension [Double] {
    /// The value that a share of the others lies below.
    fileprivate func quantile(_ share: Double) -> Double? {
        let rank = Int(Double(count - 1) * share)
        var values = self
        var open = indices
        // Quickselect, since sorting them all would take most of the analysis.
        while !open.isEmpty {
            let pivot = values[open.lowerBound + open.count / 2]
            let equal = values.withUnsafeMutableBufferPointer { $0[open].partition { !($0 < pivot) } }
            let above = values.withUnsafeMutableBufferPointer { $0[equal..<open.upperBound].partition { $0 > pivot } }
            guard !(equal..<above).contains(rank) else { return pivot }
            open = rank < equal ? open.lowerBound..<equal : above..<open.upperBound
        }
        return nil
    }
}
