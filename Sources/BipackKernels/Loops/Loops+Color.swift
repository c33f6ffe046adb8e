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
