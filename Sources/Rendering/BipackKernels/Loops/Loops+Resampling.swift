import BipackKernelInterface

extension Loops {
    func filterColumns(_ source: Block<Float>, _ taps: Taps, into result: Block<Float>) {
        @inline(__always) func body(_ span: Span) { sumColumns(source, taps, into: result, at: span) }
        forEachSpan(of: result.width, body)
    }

    func convolveColumns(_ source: Block<Float>, weights: UnsafePointer<Float>, count: Int, into result: Block<Float>) {
        // Four rows at a time, whose sums do not wait for each other. Past the last row, it repeats.
        for group in 0..<(result.height + 3) / 4 {
            @inline(__always) func y(_ row: Int) -> Int {
                4 * group + row < result.height ? 4 * group + row : result.height - 1
            }
            let rows = (source[y(0)], source[y(1)], source[y(2)], source[y(3)])
            @inline(__always) func body(_ x: Span) {
                var sums: (Lanes, Lanes, Lanes, Lanes) = (0, 0, 0, 0)
                for tap in 0..<count {
                    let weight = Lanes(weights[tap])
                    sums = (
                        sums.0 + weight * rows.0[x + tap], sums.1 + weight * rows.1[x + tap],
                        sums.2 + weight * rows.2[x + tap], sums.3 + weight * rows.3[x + tap]
                    )
                }
                (result[y(0)][x], result[y(1)][x], result[y(2)][x], result[y(3)][x]) = sums
            }
            forEachSpanOverlapping(of: result.width, body)
        }
    }

    func doubleColumns(_ source: Block<Float>, phase: Float, into result: Block<Float>) {
        let toSecond = clamp(Lanes(phase) + 0.5)
        let toThird = clamp(Lanes(phase) - 0.5)
        @inline(__always) func run(_ pair: (_ from: UnsafeMutablePointer<Float>, Span) -> (Lanes, Lanes)) {
            for y in 0..<result.height {
                let from = source[y]
                let to = result[y]
                @inline(__always) func body(_ x: Span) { to[pairsAt: x] = pair(from, x) }
                forEachSpanOverlapping(of: result.width / 2, body)
            }
        }
        // Chroma is mostly sited on the even columns, so that every other column is only copied.
        switch phase {
        case 0: run { ($0[$1], 0.5 * ($0[$1] + $0[$1 + 1])) }
        case 0.5: run { (0.5 * ($0[$1] + $0[$1 + 1]), $0[$1 + 1]) }
        default:
            run { from, x in
                let odd = interpolate(from[x], from[x + 1], by: toSecond) + toThird * (from[x + 2] - from[x + 1])
                return (interpolate(from[x], from[x + 1], by: Lanes(phase)), odd)
            }
        }
    }

    func halve(_ source: Block<Float>, into result: Block<Float>) {
        for y in 0..<result.height {
            let upper = source[2 * y]
            let lower = source[2 * y + 1]
            let to = result[y]
            @inline(__always) func body(_ x: Span) { to[x] = halved(upper, lower, at: x) }
            forEachSpan(of: result.width, body)
        }
    }

    func halveColumns(_ source: Block<Float>, into result: Block<Float>) {
        for y in 0..<result.height {
            let from = source[y]
            let to = result[y]
            @inline(__always) func body(_ x: Span) { to[x] = halved(from, from, at: x) }
            forEachSpan(of: result.width, body)
        }
    }

    func subsample(_ color: ColorBlocks, luma: Weights, blue: Weights, red: Weights, into result: ColorBlocks) {
        let luma = ColorLanes(luma)
        let blue = ColorLanes(blue)
        let red = ColorLanes(red)
        for y in 0..<result.second.height {
            @inline(__always) func weightedSum(_ y: Int) {
                let pixels = Row(color, y)
                let lumas = result.first[y]
                @inline(__always) func body(_ x: Span) { lumas[x] = luma.dot(pixels[x + 1]) }
                forEachSpanUnrolled(of: result.first.width, body)
            }
            let blues = result.second[y]
            let reds = result.third[y]
            @inline(__always) func shrink(_ x: Span) {
                @inline(__always) func mean(_ plane: Block<Float>) -> Lanes {
                    halved(plane[2 * y], plane[2 * y + 1], at: x)
                }
                let pixel = ColorLanes(red: mean(color.first), green: mean(color.second), blue: mean(color.third))
                blues[x] = blue.dot(pixel)
                reds[x] = red.dot(pixel)
            }
            weightedSum(2 * y)
            weightedSum(2 * y + 1)
            forEachSpan(of: result.second.width, shrink)
        }
    }
}

/// Two rows weighed by 1, 2, 1 across, at every other column.
@inline(__always)
private func halved(_ upper: UnsafeMutablePointer<Float>, _ lower: UnsafeMutablePointer<Float>, at span: Span) -> Lanes
{
    @inline(__always) func both(_ x: Span) -> Lanes { upper[x] + lower[x] }
    @inline(__always) func fromSecond(_ x: Span) -> Lanes { both(x + 1) }
    let near = span.pairs(of: both)
    let far = span.pairs(of: fromSecond)
    return (near.even + far.odd) * 0.125 + near.odd * 0.25
}

/// Down a span of columns, since its starts and weights are the same in every row.
@inline(__always)
private func sumColumns(_ source: Block<Float>, _ taps: Taps, into result: Block<Float>, at span: Span) {
    let firstRow = source[0] - taps.origin
    let stride = source.stride
    let height = result.height
    let starts = Integers(
        raw: span.isWhole
            ? UnsafeRawPointer(taps.starts + span.x).loadUnaligned(as: SIMD8<Int32>.self)
            : Integers(Int(taps.starts[span.x])).raw)
    @inline(__always) func weights(from tap: Int) -> Quads {
        Quads { UnsafeRawPointer(taps.weights + span.column(ofLane: $0) * taps.count + tap) }
    }
    let first = starts[0]
    let last = starts[7]
    if Lanes.picksQuickly, taps.count == 4, first <= last, last <= first + 4, first - taps.origin + 8 <= source.width {
        let window = Block(base: firstRow + first, stride: stride, width: 8, height: height)
        return enlarge(window, starts: starts + Integers(-first), weights: weights(from: 0), into: result, at: span)
    }
    // Up to twelve taps at a time, whose weights are as many as the registers hold.
    @inline(__always) func add(_ count: Int, from tap: Int) {
        let a = weights(from: tap)
        let b = weights(from: tap + (count > 4 ? 4 : 0))
        let c = weights(from: tap + count - 4)
        for y in 0..<height {
            let row = firstRow + y * stride + tap
            @inline(__always) func values(from tap: Int) -> Quads { Quads { UnsafeRawPointer(row + starts[$0] + tap) } }
            var products = values(from: 0) * a
            if count > 4 { products = products + values(from: 4) * b }
            if count > 8 { products = products + values(from: 8) * c }
            result[y][span] = tap == 0 ? products.sums : result[y][span] + products.sums
        }
    }
    for part in 0..<(taps.count + 11) / 12 {
        switch taps.count - 12 * part {
        case 4: add(4, from: 12 * part)
        case 8: add(8, from: 12 * part)
        default: add(12, from: 12 * part)
        }
    }
}

/// The same sums, where the four taps of every column of a span lie within eight samples, as they do when enlarging.
@inline(__always)
private func enlarge(_ window: Block<Float>, starts: Integers, weights: Quads, into result: Block<Float>, at span: Span)
{
    let (a, b, c, d) = weights.planar
    let seconds = starts + Integers(1)
    let thirds = starts + Integers(2)
    let fourths = starts + Integers(3)
    for y in 0..<window.height {
        let samples = window[y][Span(x: 0, isWhole: true)]
        let near = samples.picking(starts) * a + samples.picking(seconds) * b
        result[y][span] = near + (samples.picking(thirds) * c + samples.picking(fourths) * d)
    }
}
