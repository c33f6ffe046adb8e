import BipackKernelInterface

extension Loops {
    func weightedSum(_ color: ColorBlocks, by weights: Weights, into result: Block<Float>) {
        let weights = ColorLanes(weights)
        for y in 0..<result.height {
            let pixels = Row(color, y)
            let sums = result[y]
            forEachSpan(of: result.width) { sums[$0] = weights.dot(pixels[$0]) }
        }
    }

    func convertToRGB(_ color: ColorBlocks, red: Weights, green: Weights, blue: Weights) {
        let red = ColorLanes(red)
        let green = ColorLanes(green)
        let blue = ColorLanes(blue)
        @inline(__always) func converted(_ planes: ColorLanes) -> ColorLanes {
            let luma = planes.red
            let cb = planes.green
            let cr = planes.blue
            let tint = ColorLanes(red: red.ofChroma(cb, cr), green: green.ofChroma(cb, cr), blue: blue.ofChroma(cb, cr))
            return (ColorLanes(repeating: luma) + tint).clamped()
        }
        change(color, into: color, converted)
    }

    func transform(
        _ color: ColorBlocks, red: Weights, green: Weights, blue: Weights, offset: Weights, within limits: ValueLimits
    ) {
        let red = ColorLanes(red)
        let green = ColorLanes(green)
        let blue = ColorLanes(blue)
        let offset = ColorLanes(offset)
        @inline(__always) func transformed(_ pixel: ColorLanes) -> ColorLanes {
            (ColorLanes(red: red.dot(pixel), green: green.dot(pixel), blue: blue.dot(pixel)) + offset).clamped(
                from: Lanes(limits.lowest), upTo: Lanes(limits.highest))
        }
        change(color, into: color, transformed)
    }

    func scaleToWhite(_ color: ColorBlocks, divisors: Block<Float>) {
        for y in 0..<divisors.height {
            let pixels = Row(color, y)
            let noted = divisors[y]
            @inline(__always) func body(_ span: Span) {
                let pixel = pixels[span]
                let divisor = larger(larger(pixel.largest, noted[span]), 1e-6)
                noted[span] = divisor
                pixels[span] = (1 / divisor) * pixel
            }
            forEachSpan(of: divisors.width, body)
        }
    }

    func encodeAsSRGB(_ block: Block<Float>) {
        @inline(__always) func encoded(_ given: Lanes) -> Lanes {
            let light = clamp(given)
            // A polynomial in the fourth root is within a tenth of a 10-bit level of the power.
            let root = light.squareRoot.squareRoot
            let power = (((0.07352334 * root - 0.31554516) * root + 1.104473) * root + 0.20308432) * root - 0.06553547
            return (light <= 0.0031308).choose(12.92 * light, else: power)
        }
        change(block, encoded)
    }

    func changeMatrix(_ color: ColorBlocks, luma: Weights, blue: Weights, red: Weights) {
        let luma = ColorLanes(luma)
        let blue = ColorLanes(blue)
        let red = ColorLanes(red)
        for y in 0..<color.second.height {
            let upper = color.first[2 * y]
            let lower = color.first[2 * y + 1]
            let blues = color.second[y]
            let reds = color.third[y]
            @inline(__always) func body(_ span: Span) {
                let cb = blues[span]
                let cr = reds[span]
                let shift = luma.ofChroma(cb, cr)
                let above = upper[pairsAt: span]
                let below = lower[pairsAt: span]
                upper[pairsAt: span] = (above.even + shift, above.odd + shift)
                lower[pairsAt: span] = (below.even + shift, below.odd + shift)
                blues[span] = blue.ofChroma(cb, cr)
                reds[span] = red.ofChroma(cb, cr)
            }
            forEachSpan(of: color.second.width, body)
        }
    }
}

extension ColorLanes {
    @inline(__always)
    fileprivate func ofChroma(_ cb: Lanes, _ cr: Lanes) -> Lanes { green * cb + blue * cr }
}
