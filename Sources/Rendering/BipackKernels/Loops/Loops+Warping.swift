import BipackKernelInterface
import CSystem

extension Loops {
    func pack(_ color: ColorBlocks, alpha: Block<Float>, _ coding: SampleCoding, into result: Block<PackedPixel>) {
        let offset = Lanes(coding.zero + 0.5)
        let span = Lanes(coding.span)
        @inline(__always) func words(_ low: Lanes, _ high: Lanes) -> Lanes {
            let largest = Lanes(UInt16.largest)
            let low = clamp(low * span + offset, 0, largest)
            let high = clamp(high * span + offset, 0, largest)
            return ((low.truncated | high.truncated << 16) ^ Integers(0x8000_8000)).asBits
        }
        for y in 0..<result.height {
            let pixels = Row(color, y)
            let alphas = alpha[y]
            let halves = UnsafeMutableRawPointer(result[y]).assumingMemoryBound(to: Float.self)
            @inline(__always) func body(_ span: Span) {
                let pixel = pixels[span]
                halves[pairsAt: span] = (words(pixel.red, pixel.green), words(pixel.blue, alphas[span]))
            }
            forEachSpan(of: result.width, body)
        }
    }

    func swirl(u: Block<Float>, v: Block<Float>, turns: Float) {
        for y in 0..<u.height {
            let us = u[y]
            let vs = v[y]
            @inline(__always) func body(_ span: Span) {
                let across = us[span]
                let down = vs[span]
                let depth = clamp(1 - (across * across + down * down).squareRoot)
                let (sine, cosine) = sineAndCosine(turns: Lanes(turns) * depth * depth)
                us[span] = across * cosine - down * sine
                vs[span] = across * sine + down * cosine
            }
            forEachSpan(of: u.width, body)
        }
    }

    func sample(
        _ source: Block<PackedPixel>, _ coding: SampleCoding, u: Block<Float>, v: Block<Float>,
        into color: ColorBlocks, alpha: Block<Float>
    ) {
        let lastColumn = Integers(source.width - 2).values
        let lastRow = Integers(source.height - 2).values
        let gain = Lanes(1 / (32767 * coding.span))
        let base = Lanes((32768 - coding.zero) / coding.span)
        let stride = Integers(source.stride)
        let firstRow = source[0]
        let secondRow = source[1]
        for y in 0..<alpha.height {
            let us = u[y]
            let vs = v[y]
            let pixels = Row(color, y)
            let alphas = alpha[y]
            let reds = color.first[y]
            let greens = color.second[y]
            // The coordinates are kept in the result's own rows, since two short loops pipeline better than a long one.
            @inline(__always) func locate(_ span: Span) {
                let across = clamp(us[span], 0, lastColumn)
                let down = clamp(vs[span], 0, lastRow)
                let column = across.truncated
                let row = down.truncated
                reds[span] = (across - column.values) * gain
                greens[indicesAt: span] = ((down - row.values) * 32767 + 0.5).truncated
                alphas[indicesAt: span] = row * stride + column
            }
            @inline(__always) func fetch(_ span: Span) {
                let right = reds[span]
                let weights = Pairs(fractionOf: greens[indicesAt: span])
                bipack_prefetch(firstRow + alphas.index(ofLane: 0, at: span) + 4 * source.stride)
                // Each quad is two neighbouring pixels, with two channels in each of its four parts.
                let above = Quads { UnsafeRawPointer(firstRow + alphas.index(ofLane: $0, at: span)) }.planar
                let below = Quads { UnsafeRawPointer(secondRow + alphas.index(ofLane: $0, at: span)) }.planar

                @inline(__always) func between(_ left: Integers, _ other: Integers) -> Lanes {
                    let first = weights.weighing(left.asBits).values
                    return (first * gain + base) + right * (weights.weighing(other.asBits).values - first)
                }
                let left = (below.0.bits.pairs(with: above.0.bits), below.1.bits.pairs(with: above.1.bits))
                let other = (below.2.bits.pairs(with: above.2.bits), below.3.bits.pairs(with: above.3.bits))
                pixels[span] = ColorLanes(
                    red: between(left.0.low, other.0.low), green: between(left.0.high, other.0.high),
                    blue: between(left.1.low, other.1.low))
                alphas[span] = between(left.1.high, other.1.high)
            }
            forEachSpan(of: alpha.width, locate)
            forEachSpan(of: alpha.width, fetch)
        }
    }
}

/// Within a few millionths. The series are those of half the angle, which keeps them short.
@inline(__always)
private func sineAndCosine(turns: Lanes) -> (sine: Lanes, cosine: Lanes) {
    let nearest = (turns + (turns < 0).choose(-0.5, else: 0.5)).truncated.values
    let half = (turns - nearest) * Lanes(.pi)
    let square = half * half
    let sine = half * series(square, 6, 20, 42, 72, 110)
    let cosine = series(square, 2, 12, 30, 56, 90)
    return (2 * sine * cosine, 1 - 2 * sine * sine)
}

/// 1 − s ÷ a × (1 − s ÷ b × (…)): Taylor's series, nested.
@inline(__always)
private func series(_ s: Lanes, _ a: Float, _ b: Float, _ c: Float, _ d: Float, _ e: Float) -> Lanes {
    @inline(__always) func term(_ divisor: Float, _ rest: Lanes) -> Lanes { 1 - s * Lanes(1 / divisor) * rest }
    return term(a, term(b, term(c, term(d, term(e, 1)))))
}
