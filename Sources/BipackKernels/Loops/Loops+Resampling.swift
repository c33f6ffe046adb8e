import BipackKernelInterface

extension Loops {
    func filterRows(_ source: Block<UInt8>, _ coding: SampleCoding, _ taps: Taps, into result: Block<Float>) {
        sumRows(source, coding, taps, result)
    }

    func filterRows(_ source: Block<UInt16>, _ coding: SampleCoding, _ taps: Taps, into result: Block<Float>) {
        sumRows(source, coding, taps, result)
    }

    func filterRows(_ source: Block<Float>, _ taps: Taps, into result: Block<Float>) {
        sumRows(source, SampleCoding(zero: 0, span: 1), taps, result)
    }

    func filterColumns(_ source: Block<Float>, _ taps: Taps, into result: Block<Float>) {
        // Four taps are every enlargement, and a constant count unrolls.
        if taps.count == 4 {
            sumColumns(source, taps, count: 4, result)
        } else {
            sumColumns(source, taps, count: taps.count, result)
        }
    }

    func doubleColumns(_ source: Block<Float>, phase: Float, into result: Block<Float>) {
        let (toSecond, toThird) = (clamp(phase + 0.5), clamp(phase - 0.5))
        for y in 0..<result.height {
            let (from, to) = (source[y], result[y])
            for x in 0..<result.width / 2 {
                let (first, second, third) = (from[x], from[x + 1], from[x + 2])
                to[2 * x] = first + phase * (second - first)
                to[2 * x + 1] = first + toSecond * (second - first) + toThird * (third - second)
            }
        }
    }

    func halve(_ source: Block<Float>, into result: Block<Float>) {
        for y in 0..<result.height {
            let (upper, lower, to) = (source[2 * y], source[2 * y + 1], result[y])
            for x in 0..<result.width {
                let left = upper[2 * x] + lower[2 * x]
                let middle = upper[2 * x + 1] + lower[2 * x + 1]
                let right = upper[2 * x + 2] + lower[2 * x + 2]
                to[x] = (left + right) * 0.125 + middle * 0.25
            }
        }
    }
}

@inline(__always)
private func sumRows<Sample: StoredSample>(
    _ source: Block<Sample>, _ coding: SampleCoding, _ taps: Taps, _ result: Block<Float>
) {
    let gain = 1 / coding.span
    let base = -coding.zero * gain
    for y in 0..<source.height {
        prefetchBeyond(source[y], width: source.width)
    }
    for y in 0..<result.height {
        let (top, weights, sums) = (Int(taps.starts[y]) - taps.origin, taps.weights + y * taps.count, result[y])
        // Up to four rows at a time, to pass over the sums less often. Past the last row, it repeats at no weight.
        @inline(__always) func row(_ tap: Int) -> UnsafeMutablePointer<Sample> {
            source[top + (tap < taps.count ? tap : taps.count - 1)]
        }
        @inline(__always) func weight(_ tap: Int) -> Float { tap < taps.count ? weights[tap] * gain : 0 }
        @inline(__always) func add(from tap: Int, to before: (Int) -> Float) {
            let (a, b, c, d) = (row(tap), row(tap + 1), row(tap + 2), row(tap + 3))
            let (weightA, weightB, weightC, weightD) = (weight(tap), weight(tap + 1), weight(tap + 2), weight(tap + 3))
            if tap + 2 >= taps.count {
                for x in 0..<result.width { sums[x] = before(x) + weightA * a[x].value + weightB * b[x].value }
                return
            }
            for x in 0..<result.width {
                sums[x] =
                    before(x) + (weightA * a[x].value + weightB * b[x].value)
                    + (weightC * c[x].value + weightD * d[x].value)
            }
        }
        add(from: 0) { _ in base }
        for group in 1..<(taps.count + 3) / 4 {
            add(from: 4 * group) { sums[$0] }
        }
    }
}

/// Taps lie side by side, so this is the one loop that the compiler cannot vectorise across results by itself.
@inline(__always)
private func sumColumns(_ source: Block<Float>, _ taps: Taps, count: Int, _ result: Block<Float>) {
    for y in 0..<result.height {
        let (row, sums) = (source[y] - taps.origin, result[y])

        @inline(__always) func partialSums(_ x: Int) -> SIMD4<Float> {
            let (values, weights) = (row + Int(taps.starts[x]), taps.weights + x * count)
            var partial = four(at: values) * four(at: weights)
            for group in 1..<count / 4 {
                partial += four(at: values + 4 * group) * four(at: weights + 4 * group)
            }
            return partial
        }

        for group in 0..<result.width / 4 {
            let x = 4 * group
            let firstPair = addNeighbours(partialSums(x), partialSums(x + 1))
            let secondPair = addNeighbours(partialSums(x + 2), partialSums(x + 3))
            UnsafeMutableRawPointer(sums + x).storeBytes(
                of: addNeighbours(firstPair, secondPair), as: SIMD4<Float>.self)
        }
        for x in result.width & ~3..<result.width {
            let partial = partialSums(x)
            sums[x] = (partial.x + partial.y) + (partial.z + partial.w)
        }
    }
}

@inline(__always)
private func four(at values: UnsafePointer<Float>) -> SIMD4<Float> {
    UnsafeRawPointer(values).loadUnaligned(as: SIMD4<Float>.self)
}

@inline(__always)
private func addNeighbours(_ a: SIMD4<Float>, _ b: SIMD4<Float>) -> SIMD4<Float> {
    SIMD4(a.x, a.z, b.x, b.z) + SIMD4(a.y, a.w, b.y, b.w)
}
