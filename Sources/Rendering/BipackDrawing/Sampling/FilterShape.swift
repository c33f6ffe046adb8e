import BipackPlan

/// How the samples around a place are weighed. Distances and steps are in the source's samples.
package enum FilterShape: Hashable {
    /// The exact overlap of the target's pixel with each of the source's. What is outside the source does not count.
    case box
    /// Does not ring, which matters for chroma that is about to be keyed.
    case linear
    /// Catmull-Rom: passes through the samples, and stays sharp.
    case cubic
    case gaussian(deviation: Double)

    /// Whether reading exactly at a sample gives that sample.
    var keepsSamples: Bool { if case .gaussian(let deviation) = self { deviation < Self.leastDeviation } else { true } }

    private static let leastDeviation = 0.05

    /// - Parameter step: From one target to the next. Shrinking widens the filter, so that it averages what it drops.
    func radius(step: Double) -> Double {
        switch self {
        case .box: (step + 1) / 2
        case .linear: max(1, step)
        case .cubic: 2 * max(1, step)
        case .gaussian(let deviation): (Step.blurReach * deviation).rounded(.up) + 0.5
        }
    }

    func weight(at distance: Double, step: Double) -> Double {
        let x = distance / max(1, step)
        switch self {
        case .box:
            return max(0, min(distance + 0.5, step / 2) - max(distance - 0.5, -step / 2))
        case .linear:
            return max(0, 1 - x)
        case .cubic:
            return x < 1 ? (1.5 * x - 2.5) * x * x + 1 : x < 2 ? ((-0.5 * x + 2.5) * x - 4) * x + 2 : 0
        case .gaussian(let deviation):
            let spread = distance / max(deviation, Self.leastDeviation)
            return Double.exp(-spread * spread / 2)
        }
    }
}
