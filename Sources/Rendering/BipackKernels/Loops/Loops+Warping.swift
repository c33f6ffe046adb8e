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
        let reader = PackedReader(source, coding)
        for y in 0..<alpha.height {
            let us = u[y]
            let vs = v[y]
            let pixels = Row(color, y)
            let alphas = alpha[y]
            let reds = color.first[y]
            let greens = color.second[y]
            // The coordinates are kept in the result's own rows, since two short loops pipeline better than a long one.
            @inline(__always) func locate(_ span: Span) {
                let place = reader.locate(us[span], vs[span])
                reds[span] = place.right
                greens[indicesAt: span] = place.down
                alphas[indicesAt: span] = place.index
            }
            @inline(__always) func fetch(_ span: Span) {
                bipack_prefetch(source[4] + alphas.index(ofLane: 0, at: span))
                let found = reader.read(right: reds[span], down: greens[indicesAt: span]) {
                    alphas.index(ofLane: $0, at: span)
                }
                pixels[span] = found.color
                alphas[span] = found.alpha
            }
            forEachSpan(of: alpha.width, locate)
            forEachSpan(of: alpha.width, fetch)
        }
    }

    func project(
        _ source: Block<PackedPixel>, _ coding: SampleCoding, u: Ramp, v: Ramp, w: Ramp, into color: ColorBlocks,
        alpha: Block<Float>
    ) {
        let reader = PackedReader(source, coding)
        let slopes = (u: Slope(u), v: Slope(v), w: Slope(w))
        for y in 0..<alpha.height {
            let pixels = Row(color, y)
            let alphas = alpha[y]
            let row = Integers(y).values
            @inline(__always) func body(_ span: Span) {
                let depth = slopes.w.at(span.columns, row)
                let scale = (depth > 0).choose(1 / depth, else: 0)
                let middle = (u: slopes.u.at(span.columns, row) * scale, v: slopes.v.at(span.columns, row) * scale)
                let across = Reads(
                    u: (Lanes(u.xStep) - middle.u * Lanes(w.xStep)) * scale,
                    v: (Lanes(v.xStep) - middle.v * Lanes(w.xStep)) * scale)
                let down = Reads(
                    u: (Lanes(u.yStep) - middle.u * Lanes(w.yStep)) * scale,
                    v: (Lanes(v.yStep) - middle.v * Lanes(w.yStep)) * scale)
                let weight = (depth > 0).choose(1 / (across.count * down.count), else: 0)
                let sum = reader.sum(around: middle, across: across, down: down)
                pixels[span] = weight * sum.color
                alphas[span] = weight * sum.alpha
            }
            forEachSpan(of: alpha.width, body)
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
