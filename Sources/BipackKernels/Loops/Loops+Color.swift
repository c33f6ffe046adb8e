import BipackKernelInterface

extension Loops {
    func weigh(_ color: ColorBlocks, by weights: Weights, into result: Block<Float>) {
        for y in 0..<result.height {
            let (first, second, third, sums) = (color.first[y], color.second[y], color.third[y], result[y])
            for x in 0..<result.width {
                sums[x] = weights.sum(first[x], second[x], third[x])
            }
        }
    }

    func convertToRGB(_ color: ColorBlocks, red: Weights, green: Weights, blue: Weights) {
        for y in 0..<color.first.height {
            let (first, second, third) = (color.first[y], color.second[y], color.third[y])
            for x in 0..<color.first.width {
                let (luma, cb, cr) = (first[x], second[x], third[x])
                first[x] = clamp(luma + red.ofChroma(cb, cr))
                second[x] = clamp(luma + green.ofChroma(cb, cr))
                third[x] = clamp(luma + blue.ofChroma(cb, cr))
            }
        }
    }

    func transform(_ color: ColorBlocks, red: Weights, green: Weights, blue: Weights, offset: Weights) {
        for y in 0..<color.first.height {
            let (reds, greens, blues) = (color.first[y], color.second[y], color.third[y])
            for x in 0..<color.first.width {
                let (r, g, b) = (reds[x], greens[x], blues[x])
                reds[x] = clamp(red.sum(r, g, b) + offset.first)
                greens[x] = clamp(green.sum(r, g, b) + offset.second)
                blues[x] = clamp(blue.sum(r, g, b) + offset.third)
            }
        }
    }

    func changeMatrix(_ color: ColorBlocks, luma: Weights, blue: Weights, red: Weights) {
        for y in 0..<color.first.height {
            let (lumas, blues, reds) = (color.first[y], color.second[y / 2], color.third[y / 2])
            for x in 0..<color.second.width {
                let shift = luma.ofChroma(blues[x], reds[x])
                lumas[2 * x] += shift
                lumas[2 * x + 1] += shift
            }
        }
        for y in 0..<color.second.height {
            let (blues, reds) = (color.second[y], color.third[y])
            for x in 0..<color.second.width {
                let (cb, cr) = (blues[x], reds[x])
                blues[x] = blue.ofChroma(cb, cr)
                reds[x] = red.ofChroma(cb, cr)
            }
        }
    }
}

extension Weights {
    @inline(__always)
    fileprivate func ofChroma(_ cb: Float, _ cr: Float) -> Float { second * cb + third * cr }
}
