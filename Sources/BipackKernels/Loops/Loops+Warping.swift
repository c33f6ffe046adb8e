import BipackKernelInterface

extension Loops {
    func pack(_ color: ColorBlocks, alpha: Block<Float>, _ coding: SampleCoding, into result: Block<PackedPixel>) {
        let (offset, span) = (coding.zero + 0.5, coding.span)
        @inline(__always) func word(_ value: Float) -> UInt32 {
            UInt32(truncatingIfNeeded: Int32(clamp(value * span + offset, 0, UInt16.largest)))
        }
        for y in 0..<result.height {
            let (reds, greens, blues, alphas) = (color.first[y], color.second[y], color.third[y], alpha[y])
            let halves = UnsafeMutableRawPointer(result[y]).assumingMemoryBound(to: UInt32.self)
            for x in 0..<result.width {
                halves[2 * x] = word(reds[x]) | word(greens[x]) << 16
                halves[2 * x + 1] = word(blues[x]) | word(alphas[x]) << 16
            }
        }
    }

    func swirl(u: Block<Float>, v: Block<Float>, turns: Float) {
        for y in 0..<u.height {
            let (us, vs) = (u[y], v[y])
            for x in 0..<u.width {
                let (across, down) = (us[x], vs[x])
                let depth = clamp(1 - (across * across + down * down).squareRoot())
                let (sine, cosine) = sineAndCosine(turns: turns * depth * depth)
                us[x] = across * cosine - down * sine
                vs[x] = across * sine + down * cosine
            }
        }
    }

    func sample(
        _ source: Block<PackedPixel>, _ coding: SampleCoding, u: Block<Float>, v: Block<Float>,
        into color: ColorBlocks, alpha: Block<Float>
    ) {
        let (lastColumn, lastRow) = (float(source.width - 2), float(source.height - 2))
        let (zero, gain, stride) = (coding.zero, 1 / coding.span, Int32(truncatingIfNeeded: source.stride))
        for y in 0..<alpha.height {
            let (us, vs, reds, greens, blues, alphas) = (
                u[y], v[y], color.first[y], color.second[y], color.third[y], alpha[y]
            )
            // First all that vectorises across pixels, parked in the result's own rows; then the fetches, which do not.
            let indices = UnsafeMutableRawPointer(alphas).assumingMemoryBound(to: Int32.self)
            for x in 0..<alpha.width {
                let (across, down) = (clamp(us[x], 0, lastColumn), clamp(vs[x], 0, lastRow))
                let (column, row) = (Int32(across), Int32(down))
                reds[x] = across - Float(column)
                greens[x] = down - Float(row)
                indices[x] = row &* stride &+ column
            }
            for x in 0..<alpha.width {
                let corner = source.base + Int(indices[x])
                let (upper, lower) = (pair(at: corner), pair(at: corner + source.stride))
                let row = upper + greens[x] * (lower - upper)
                let pixel = (row.lowHalf + reds[x] * (row.highHalf - row.lowHalf) - zero) * gain
                (reds[x], greens[x], blues[x], alphas[x]) = (pixel.x, pixel.y, pixel.z, pixel.w)
            }
        }
    }
}

/// Two neighbouring pixels. Spelled out lane by lane, which becomes one conversion; the library's own does not.
@inline(__always)
private func pair(at pixel: UnsafeMutablePointer<PackedPixel>) -> SIMD8<Float> {
    let words = UnsafeRawPointer(pixel).assumingMemoryBound(to: UInt16.self)
    return SIMD8(
        words[0].value, words[1].value, words[2].value, words[3].value,
        words[4].value, words[5].value, words[6].value, words[7].value)
}

/// Within a few millionths. The series are those of half the angle, which keeps them short.
@inline(__always)
private func sineAndCosine(turns: Float) -> (sine: Float, cosine: Float) {
    let nearest = Float(Int32(turns + (turns < 0 ? -0.5 : 0.5)))
    let half = (turns - nearest) * Float.pi
    let square = half * half
    let sine = half * series(square, 6, 20, 42, 72, 110)
    let cosine = series(square, 2, 12, 30, 56, 90)
    return (2 * sine * cosine, 1 - 2 * sine * sine)
}

/// 1 − s ÷ a × (1 − s ÷ b × (…)): Taylor's series, nested.
@inline(__always)
private func series(_ s: Float, _ a: Float, _ b: Float, _ c: Float, _ d: Float, _ e: Float) -> Float {
    @inline(__always) func term(_ divisor: Float, _ rest: Float) -> Float { 1 - s * (1 / divisor) * rest }
    return term(a, term(b, term(c, term(d, term(e, 1)))))
}
