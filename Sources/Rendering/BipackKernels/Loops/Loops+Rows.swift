import BipackKernelInterface

extension Loops {
    func filterRows(_ source: Block<UInt8>, _ coding: SampleCoding, _ taps: Taps, into result: Block<Float>) {
        guard taps.count > 2, taps.count <= WholeWeights.most else { return sumRows(source, coding, taps, result) }
        let gain = Lanes(1 / (WholeWeights.one * coding.span))
        let base = Lanes(-coding.zero / coding.span)
        var weights = WholeWeights()
        for y in 0..<result.height {
            weights.set(taps.weights + y * taps.count, count: taps.count)
            let top = source[Int(taps.starts[y]) - taps.origin]
            let sums = result[y]
            let rows = Block(base: top, stride: source.stride, width: result.width, height: taps.count)
            @inline(__always) func put(_ sum: Lanes, at span: Span) { sums[span] = sum * gain + base }
            sumBytes(rows, &weights, put)
        }
    }

    func filterRows(_ source: Block<UInt16>, _ coding: SampleCoding, _ taps: Taps, into result: Block<Float>) {
        sumRows(source, coding, taps, result)
    }

    func filterRows(_ source: Block<Float>, _ taps: Taps, into result: Block<Float>) {
        sumRows(source, SampleCoding(zero: 0, span: 1), taps, result)
    }
}

@inline(__always)
private func sumRows<Sample: StoredSample>(
    _ source: Block<Sample>, _ coding: SampleCoding, _ taps: Taps, _ result: Block<Float>
) {
    let gain = 1 / coding.span
    let base = Lanes(-coding.zero * gain)
    for y in 0..<result.height {
        let top = Int(taps.starts[y]) - taps.origin
        let weights = taps.weights + y * taps.count
        let sums = result[y]
        // Up to four rows at a time, to pass over the sums less often. Past the last row, it repeats at no weight.
        @inline(__always) func row(_ tap: Int) -> UnsafeMutablePointer<Sample> {
            source[top + (tap < taps.count ? tap : taps.count - 1)]
        }
        @inline(__always) func weight(_ tap: Int) -> Lanes { Lanes(tap < taps.count ? weights[tap] * gain : 0) }
        @inline(__always) func add(from tap: Int, to before: (Span) -> Lanes) {
            let a = row(tap)
            let b = row(tap + 1)
            let c = row(tap + 2)
            let d = row(tap + 3)
            let weightA = weight(tap)
            let weightB = weight(tap + 1)
            let weightC = weight(tap + 2)
            let weightD = weight(tap + 3)
            @inline(__always) func two(_ x: Span) { sums[x] = before(x) + weightA * a[x] + weightB * b[x] }
            @inline(__always) func four(_ x: Span) {
                sums[x] = before(x) + (weightA * a[x] + weightB * b[x]) + (weightC * c[x] + weightD * d[x])
            }
            @inline(__always) func ahead(_ x: Span) {
                // Floats are scratch, which is in cache already.
                guard Sample.self != Float.self else { return }
                prefetch(below: a, at: x, in: source)
                prefetch(below: b, at: x, in: source)
                guard tap + 2 < taps.count else { return }
                prefetch(below: c, at: x, in: source)
                prefetch(below: d, at: x, in: source)
            }
            if tap + 2 >= taps.count {
                forEachSpanUnrolled(of: result.width, two, ahead: ahead)
            } else {
                forEachSpanUnrolled(of: result.width, four, ahead: ahead)
            }
        }
        add(from: 0) { _ in base }
        for group in 1..<(taps.count + 3) / 4 {
            add(from: 4 * group) { sums[$0] }
        }
    }
}

/// Sums all the rows of a block, in whole numbers.
@inline(__always)
private func sumBytes(_ rows: Block<UInt8>, _ weights: inout WholeWeights, _ put: (Lanes, _ at: Span) -> Void) {
    let last = rows.height - 1
    // Floats hold sums of this size exactly, so a column comes out the same in a block of any width.
    @inline(__always) func narrow(_ span: Span) {
        var sum: Lanes = 0
        for tap in 0..<rows.height {
            sum = sum + rows[tap][span] * weights[tap]
        }
        put(sum, span)
    }
    guard rows.width >= 32 else { return forEachSpan(of: rows.width, narrow) }
    for turn in 0..<(rows.width + 31) / 32 {
        // The last run overlaps the one before it.
        let first = Span(x: 32 * turn < rows.width - 32 ? 32 * turn : rows.width - 32, isWhole: true)
        var sums = ByteSums()
        for pair in 0..<(rows.height + 1) / 2 {
            let upper = rows[2 * pair]
            let lower = rows[2 * pair < last ? 2 * pair + 1 : last]
            sums.add(upper + first.x, lower + first.x, weights: weights[pair: pair])
            // A cache line lasts for two iterations, so the prefetch alternates between the two rows.
            prefetch(below: upper, at: first, in: rows, rows: 12 + turn & 1)
        }
        let (a, b, c, d) = sums.values
        put(a, first)
        put(b, first + 8)
        put(c, first + 16)
        put(d, first + 24)
    }
}
