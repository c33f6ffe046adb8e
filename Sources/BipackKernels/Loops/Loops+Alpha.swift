import BipackKernelInterface

extension Loops {
    func fill(_ block: Block<Float>, with value: Float) {
        change(block) { _ in value }
    }

    func copy(_ source: Block<Float>, into result: Block<Float>) {
        change(result, with: source) { _, value in value }
    }

    func multiply(_ block: Block<Float>, by factor: Float) {
        change(block) { $0 * factor }
    }

    func multiply(_ block: Block<Float>, by factors: Block<Float>) {
        change(block, with: factors) { $0 * $1 }
    }

    func remap(_ block: Block<Float>, gain: Float, offset: Float) {
        change(block) { clamp($0 * gain + offset) }
    }

    func unpremultiply(_ block: Block<Float>, alpha: Block<Float>) {
        change(block, with: alpha) { value, alpha in alpha > 1e-4 ? value / alpha : 0 }
    }

    func isAtMost(_ block: Block<Float>, _ level: Float) -> Bool {
        // As signed integers, floats keep their order against a positive one, and the largest of integers vectorises.
        let limit = Int32(bitPattern: level.bitPattern)
        for y in 0..<block.height {
            let values = block[y]
            var largest: Int32 = 0
            for x in 0..<block.width {
                let bits = Int32(bitPattern: values[x].bitPattern)
                largest = bits > largest ? bits : largest
            }
            if largest > limit { return false }
        }
        return true
    }

    func mix(_ block: Block<Float>, kept: Float, with other: Block<Float>, added: Float) {
        change(block, with: other) { $0 * kept + $1 * added }
    }

    func raise(_ block: Block<Float>, toward near: Block<Float>, _ far: Block<Float>, share: Float) {
        for y in 0..<block.height {
            let (values, near, far) = (block[y], near[y], far[y])
            for x in 0..<block.width {
                values[x] = larger(values[x], near[x] + share * (far[x] - near[x]))
            }
        }
    }

    func lay(_ above: Block<Float>, alpha: Block<Float>, over below: Block<Float>) {
        for y in 0..<below.height {
            let (above, alpha, result) = (above[y], alpha[y], below[y])
            for x in 0..<below.width {
                result[x] = above[x] + (1 - alpha[x]) * result[x]
            }
        }
    }
}

@inline(__always)
private func change(_ block: Block<Float>, _ rule: (Float) -> Float) {
    for y in 0..<block.height {
        let values = block[y]
        for x in 0..<block.width {
            values[x] = rule(values[x])
        }
    }
}

@inline(__always)
private func change(_ block: Block<Float>, with other: Block<Float>, _ rule: (Float, Float) -> Float) {
    for y in 0..<block.height {
        let (values, others) = (block[y], other[y])
        for x in 0..<block.width {
            values[x] = rule(values[x], others[x])
        }
    }
}
