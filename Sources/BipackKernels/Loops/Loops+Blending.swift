import BipackKernelInterface

extension Loops {
    func blend(
        _ above: Block<Float>, alpha: Block<Float>, over below: Block<Float>, belowAlpha: Block<Float>,
        _ formula: BlendFormula
    ) {
        @inline(__always) func run(_ blended: (_ below: Float, _ above: Float) -> Float) {
            for y in 0..<below.height {
                let (aboves, alphas, results, belowAlphas) = (above[y], alpha[y], below[y], belowAlpha[y])
                for x in 0..<below.width {
                    let (top, topAlpha, bottom, bottomAlpha) = (aboves[x], alphas[x], results[x], belowAlphas[x])
                    let met = blended(clamp(bottom / larger(bottomAlpha, 1e-6)), clamp(top / larger(topAlpha, 1e-6)))
                    results[x] = (1 - bottomAlpha) * top + (1 - topAlpha) * bottom + topAlpha * bottomAlpha * met
                }
            }
        }
        switch formula {
        case .multiply: run { $0 * $1 }
        case .screen: run { $0 + $1 - $0 * $1 }
        case .overlay: run { $0 <= 0.5 ? 2 * $0 * $1 : 1 - 2 * (1 - $0) * (1 - $1) }
        case .darken: run(smaller)
        case .lighten: run(larger)
        case .difference: run { ($0 - $1).magnitude }
        case .softLight: run(softLight)
        case .add: run { smaller(1, $0 + $1) }
        }
    }
}

@inline(__always)
private func softLight(_ below: Float, _ above: Float) -> Float {
    let lifted = below <= 0.25 ? ((16 * below - 12) * below + 4) * below : below.squareRoot()
    return below + (2 * above - 1) * (above <= 0.5 ? below * (1 - below) : lifted - below)
}
