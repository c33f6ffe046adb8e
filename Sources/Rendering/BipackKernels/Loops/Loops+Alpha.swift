import BipackKernelInterface

extension Loops {
    func fill(_ block: Block<Float>, with value: Float) {
        set(block) { _, _ in Lanes(value) }
    }

    func copy(_ source: Block<Float>, into result: Block<Float>) {
        change(result, with: source) { _, value in value }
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

    func isAtMost(_ block: Block<Float>, _ level: Float) -> Bool {
        for y in 0..<block.height {
            let values = block[y]
            var largest: Lanes = 0
            forEachSpan(of: block.width) { largest = larger(values[$0], largest) }
            if (largest > Lanes(level)).holdsAnywhere { return false }
        }
        return true
    }

    func mix(_ block: Block<Float>, kept: Float, with other: Block<Float>, added: Float) {
        change(block, with: other) { $0 * Lanes(kept) + $1 * Lanes(added) }
    }

    func raise(_ block: Block<Float>, toward near: Block<Float>, _ far: Block<Float>, share: Float) {
        for y in 0..<block.height {
            let values = block[y]
            let near = near[y]
            let far = far[y]
            forEachSpan(of: block.width) {
                values[$0] = larger(values[$0], interpolate(near[$0], far[$0], by: Lanes(share)))
            }
        }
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
