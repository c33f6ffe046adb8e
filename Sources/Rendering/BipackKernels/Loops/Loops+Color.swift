import BipackKernelInterface

extension Loops {
    func weigh(_ color: ColorBlocks, by weights: Weights, into result: Block<Float>) {
        let weights = Triple(weights)
        for y in 0..<result.height {
            let (pixels, sums) = (Row(color, y), result[y])
            forEachSpan(of: result.width) { sums[$0] = weights.dot(pixels[$0]) }
        }
    }

    func convertToRGB(_ color: ColorBlocks, red: Weights, green: Weights, blue: Weights) {
        let (red, green, blue) = (Triple(red), Triple(green), Triple(blue))
        @inline(__always) func converted(_ planes: Triple) -> Triple {
            let (luma, cb, cr) = (planes.red, planes.green, planes.blue)
            let tint = Triple(red: red.ofChroma(cb, cr), green: green.ofChroma(cb, cr), blue: blue.ofChroma(cb, cr))
            return (Triple(repeating: luma) + tint).clamped()
        }
        change(color, into: color, converted)
    }

    func transform(_ color: ColorBlocks, red: Weights, green: Weights, blue: Weights, offset: Weights) {
        let (red, green, blue, offset) = (Triple(red), Triple(green), Triple(blue), Triple(offset))
        @inline(__always) func transformed(_ pixel: Triple) -> Triple {
            (Triple(red: red.dot(pixel), green: green.dot(pixel), blue: blue.dot(pixel)) + offset).clamped()
        }
        change(color, into: color, transformed)
    }

    func encodeAsSRGB(_ block: Block<Float>) {
        for y in 0..<block.height {
            let values = block[y]
            @inline(__always) func body(_ span: Span) {
                let light = clamp(values[span])
                // A polynomial in the fourth root is within a fortieth of an 8-bit level of the power.
                let root = light.squareRoot.squareRoot
                let power =
                    (((0.07352334 * root - 0.31554516) * root + 1.104473) * root + 0.20308432) * root - 0.06553547
                values[span] = (light <= 0.0031308).choose(12.92 * light, else: power)
            }
            forEachSpan(of: block.width, body)
        }
    }

    func changeMatrix(_ color: ColorBlocks, luma: Weights, blue: Weights, red: Weights) {
        let (luma, blue, red) = (Triple(luma), Triple(blue), Triple(red))
        for y in 0..<color.second.height {
            let (upper, lower, blues, reds) = (
                color.first[2 * y], color.first[2 * y + 1], color.second[y], color.third[y]
            )
            @inline(__always) func body(_ span: Span) {
                let (cb, cr) = (blues[span], reds[span])
                let (shift, above, below) = (luma.ofChroma(cb, cr), upper[pairsAt: span], lower[pairsAt: span])
                upper[pairsAt: span] = (above.even + shift, above.odd + shift)
                lower[pairsAt: span] = (below.even + shift, below.odd + shift)
                (blues[span], reds[span]) = (blue.ofChroma(cb, cr), red.ofChroma(cb, cr))
            }
            forEachSpan(of: color.second.width, body)
        }
    }
}

extension Triple {
    @inline(__always)
    fileprivate func ofChroma(_ cb: Lanes, _ cr: Lanes) -> Lanes { green * cb + blue * cr }
}
