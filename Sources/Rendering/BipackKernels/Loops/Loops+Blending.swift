import BipackKernelInterface

extension Loops {
    func blend(
        _ above: Block<Float>, alpha: Block<Float>, over below: Block<Float>, belowAlpha: Block<Float>,
        _ formula: BlendFormula, within limits: ValueLimits
    ) {
        let lowest = Lanes(limits.lowest)
        let highest = Lanes(limits.highest)
        @inline(__always) func straight(_ value: Lanes, _ alpha: Lanes) -> Lanes {
            clamp(value / larger(alpha, 1e-6), lowest, highest)
        }
        @inline(__always) func run(_ blended: (_ below: Lanes, _ above: Lanes) -> Lanes) {
            for y in 0..<below.height {
                let aboves = above[y]
                let alphas = alpha[y]
                let results = below[y]
                let belowAlphas = belowAlpha[y]
                @inline(__always) func body(_ span: Span) {
                    let top = aboves[span]
                    let topAlpha = alphas[span]
                    let bottom = results[span]
                    let bottomAlpha = belowAlphas[span]
                    let met = blended(straight(bottom, bottomAlpha), straight(top, topAlpha))
                    results[span] = (1 - bottomAlpha) * top + (1 - topAlpha) * bottom + topAlpha * bottomAlpha * met
                }
                forEachSpan(of: below.width, body)
            }
        }
        // Where a formula holds only from 0 to 1, what lies beyond that is added to its result.
        switch formula {
        case .multiply: run { $0 * $1 }
        case .screen: run { $0 + $1 - clamp($0) * clamp($1) }
        case .overlay: run { overlay(clamp($0), $1) + ($0 - clamp($0)) }
        case .darken: run(smaller)
        case .lighten: run(larger)
        case .difference: run { larger($0 - $1, $1 - $0) }
        case .softLight: run { softLight(clamp($0), $1) + ($0 - clamp($0)) }
        case .add: run { smaller(highest, $0 + $1) }
        }
    }
}

@inline(__always)
private func overlay(_ below: Lanes, _ above: Lanes) -> Lanes {
    (below <= 0.5).choose(2 * below * above, else: 1 - 2 * (1 - below) * (1 - above))
}

@inline(__always)
private func softLight(_ below: Lanes, _ above: Lanes) -> Lanes {
    let lifted = (below <= 0.25).choose(((16 * below - 12) * below + 4) * below, else: below.squareRoot)
    return below + (2 * above - 1) * (above <= 0.5).choose(below * (1 - below), else: lifted - below)
}
