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
        let phase = Lanes(phase)
        let (toSecond, toThird) = (clamp(phase + 0.5), clamp(phase - 0.5))
        for y in 0..<result.height {
            let (from, to) = (source[y], result[y])
            @inline(__always) func body(_ x: Span) {
                let (first, second, third) = (from[x], from[x + 1], from[x + 2])
                let odd = interpolate(first, second, by: toSecond) + toThird * (third - second)
                to[pairsAt: x] = (interpolate(first, second, by: phase), odd)
            }
            forEachSpan(of: result.width / 2, body)
        }
    }

    func halve(_ source: Block<Float>, into result: Block<Float>) {
        for y in 0..<result.height {
            let (upper, lower, to) = (source[2 * y], source[2 * y + 1], result[y])
            @inline(__always) func body(_ x: Span) {
                let (above, below) = (upper[pairsAt: x], lower[pairsAt: x])
                let right = (upper + 1)[pairsAt: x].odd + (lower + 1)[pairsAt: x].odd
                to[x] = (above.even + below.even + right) * 0.125 + (above.odd + below.odd) * 0.25
            }
            forEachSpan(of: result.width, body)
        }
    }
}

@inline(__always)
private func sumRows<Sample: StoredSample>(
    _ source: Block<Sample>, _ coding: SampleCoding, _ taps: Taps, _ result: Block<Float>
) {
    let gain = 1 / coding.span
    let base = Lanes(-coding.zero * gain)
    // Floats are scratch, which is in cache already.
    var fetched = Sample.self == Float.self ? Int.max : 0
    for y in 0..<result.height {
        // Eight rows ahead of the taps, and the rows that the next tile will begin with.
        while fetched < Int(taps.starts[y]) - taps.origin + taps.count + 8, fetched < source.height + 8 {
            let isOwn = fetched < source.height
            prefetch(isOwn ? source[fetched] : source[fetched - source.height] + source.width, count: source.width)
            fetched += 1
        }
        let (top, weights, sums) = (Int(taps.starts[y]) - taps.origin, taps.weights + y * taps.count, result[y])
        // Up to four rows at a time, to pass over the sums less often. Past the last row, it repeats at no weight.
        @inline(__always) func row(_ tap: Int) -> UnsafeMutablePointer<Sample> {
            source[top + (tap < taps.count ? tap : taps.count - 1)]
        }
        @inline(__always) func weight(_ tap: Int) -> Lanes { Lanes(tap < taps.count ? weights[tap] * gain : 0) }
        @inline(__always) func add(from tap: Int, to before: (Span) -> Lanes) {
            let (a, b, c, d) = (row(tap), row(tap + 1), row(tap + 2), row(tap + 3))
            let (weightA, weightB, weightC, weightD) = (weight(tap), weight(tap + 1), weight(tap + 2), weight(tap + 3))
            @inline(__always) func two(_ x: Span) { sums[x] = before(x) + weightA * a[x] + weightB * b[x] }
            @inline(__always) func four(_ x: Span) {
                sums[x] = before(x) + (weightA * a[x] + weightB * b[x]) + (weightC * c[x] + weightD * d[x])
            }
            if tap + 2 >= taps.count { forEachSpan(of: result.width, two) } else { forEachSpan(of: result.width, four) }
        }
        add(from: 0) { _ in base }
        for group in 1..<(taps.count + 3) / 4 {
            add(from: 4 * group) { sums[$0] }
        }
    }
}

/// Down each span of columns, since its starts and weights are the same in every row.
@inline(__always)
private func sumColumns(_ source: Block<Float>, _ taps: Taps, count: Int, _ result: Block<Float>) {
    let (firstRow, stride, height) = (source[0] - taps.origin, source.stride, result.height)
    @inline(__always) func body(_ span: Span) {
        let starts = Integers(
            raw: span.isWhole
                ? UnsafeRawPointer(taps.starts + span.x).loadUnaligned(as: SIMD8<Int32>.self)
                : Integers(Int(taps.starts[span.x])).raw)
        @inline(__always) func weights(from tap: Int) -> Quads {
            Quads { UnsafeRawPointer(taps.weights + span.column(ofLane: $0) * count + tap) }
        }
        let firstWeights = weights(from: 0)
        let (first, last) = (starts[0], starts[7])
        if Lanes.picksQuickly, count == 4, first <= last, last <= first + 4, first - taps.origin + 8 <= source.width {
            let window = Block(base: firstRow + first, stride: stride, width: 8, height: height)
            return enlarge(window, starts: starts + Integers(-first), weights: firstWeights, into: result, at: span)
        }
        for y in 0..<height {
            let row = firstRow + y * stride
            @inline(__always) func values(from tap: Int) -> Quads { Quads { UnsafeRawPointer(row + starts[$0] + tap) } }
            var products = values(from: 0) * firstWeights
            for group in 1..<count / 4 {
                products = products + values(from: 4 * group) * weights(from: 4 * group)
            }
            result[y][span] = products.sums
        }
    }
    forEachSpan(of: result.width, body)
}

/// The same sums, where the four taps of every column of a span lie within eight samples, as they do when enlarging.
@inline(__always)
private func enlarge(_ window: Block<Float>, starts: Integers, weights: Quads, into result: Block<Float>, at span: Span)
{
    let (a, b, c, d) = weights.planar
    let (seconds, thirds, fourths) = (starts + Integers(1), starts + Integers(2), starts + Integers(3))
    for y in 0..<window.height {
        let samples = window[y][Span(x: 0, isWhole: true)]
        let near = samples.picking(starts) * a + samples.picking(seconds) * b
        result[y][span] = near + (samples.picking(thirds) * c + samples.picking(fourths) * d)
    }
}
