import BipackKernelInterface

extension Loops {
    func fill(_ block: Block<Float>, with value: Float) {
        for y in 0..<block.height {
            let values = block[y]
            forEachSpanUnrolledOverlapping(of: block.width) { values[$0] = Lanes(value) }
        }
    }

    func copy(_ source: Block<Float>, into result: Block<Float>) {
        for y in 0..<result.height {
            let from = source[y]
            let to = result[y]
            forEachSpanUnrolledOverlapping(of: result.width) { to[$0] = from[$0] }
        }
    }

    func multiply(_ block: Block<Float>, by factor: Float) {
        change(block, with: block) { value, _ in value * Lanes(factor) }
    }

    func multiply(_ block: Block<Float>, by factors: Block<Float>) {
        change(block, with: factors) { $0 * $1 }
    }

    func remap(_ block: Block<Float>, gain: Float, offset: Float) {
        change(block, with: block) { value, _ in clamp(value * Lanes(gain) + Lanes(offset)) }
    }

    func unpremultiply(_ block: Block<Float>, alpha: Block<Float>) {
        change(block, with: alpha) { value, alpha in (alpha > 1e-4).choose(value / alpha, else: 0) }
    }

    func bleed(_ surroundings: Block<Float>, into block: Block<Float>, alpha: Block<Float>) {
        for y in 0..<block.height {
            let values = block[y]
            let around = surroundings[y]
            let alphas = alpha[y]
            @inline(__always) func body(_ x: Span) {
                let own = clamp(values[x], 0, larger(alphas[x], 0))
                values[x] = own + Lanes(Bleed.weight) * clamp(1 - alphas[x] * Lanes(1 / Bleed.limit)) * around[x]
            }
            forEachSpan(of: block.width, body)
        }
    }

    func remultiply(_ color: ColorBlocks, from old: Block<Float>, to new: Block<Float>) {
        for y in 0..<old.height {
            let pixels = Row(color, y)
            let olds = old[y]
            let news = new[y]
            @inline(__always) func body(_ x: Span) {
                pixels[x] = ((olds[x] > 1e-4).choose(news[x] / olds[x], else: 0) * pixels[x]).clamped(upTo: news[x])
            }
            forEachSpan(of: old.width, body)
        }
    }

    func mix(_ block: Block<Float>, kept: Float, with other: Block<Float>, added: Float) {
        change(block, with: other) { $0 * Lanes(kept) + $1 * Lanes(added) }
    }

    func composite(_ above: Block<Float>, alpha: Block<Float>, over below: Block<Float>) {
        for y in 0..<below.height {
            let above = above[y]
            let alpha = alpha[y]
            let result = below[y]
            @inline(__always) func body(_ x: Span) { result[x] = above[x] + (1 - alpha[x]) * result[x] }
            forEachSpanUnrolled(of: below.width, body)
        }
    }
}

@inline(__always)
private func change(_ block: Block<Float>, with other: Block<Float>, _ rule: (Lanes, Lanes) -> Lanes) {
    for y in 0..<block.height {
        let values = block[y]
        let others = other[y]
        @inline(__always) func body(_ span: Span) { values[span] = rule(values[span], others[span]) }
        forEachSpanUnrolled(of: block.width, body)
    }
}
