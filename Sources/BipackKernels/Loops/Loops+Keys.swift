import BipackKernelInterface

extension Loops {
    func distanceKey(_ color: ColorBlocks, _ key: DistanceKeyParameters, alpha: Block<Float>) {
        let steepness = 1 / key.smoothing
        for y in 0..<alpha.height {
            let (reds, greens, blues, alphas) = (color.first[y], color.second[y], color.third[y], alpha[y])
            for x in 0..<alpha.width {
                let (red, green, blue) = (reds[x], greens[x], blues[x])
                let alongRed = key.redAxis.sum(red, green, blue) - key.keyRed
                let alongBlue = key.blueAxis.sum(red, green, blue) - key.keyBlue
                let distance = (alongRed * alongRed + alongBlue * alongBlue).squareRoot()
                let rise = clamp((distance - key.threshold) * steepness)
                let opacity = rise * rise * (3 - 2 * rise)
                reds[x] = red * opacity
                greens[x] = green * opacity
                blues[x] = blue * opacity
                alphas[x] = opacity
            }
        }
    }

    func differenceKey(
        _ color: ColorBlocks, _ guides: KeyGuides, _ key: DifferenceKeyParameters, into result: ColorBlocks,
        alpha: Block<Float>
    ) {
        let steepness = 1 / (key.clipWhite - key.clipBlack)
        for y in 0..<alpha.height {
            let (pixels, screens, subjects, results) = (
                Row(color, y), Row(guides.screen, y), Row(guides.subject, y), Row(result, y)
            )
            let (presences, cores, details, alphas) = (guides.presence[y], guides.core[y], guides.detail[y], alpha[y])
            for x in 0..<alpha.width {
                let (screen, subject) = (screens[x], subjects[x])
                var pixel = pixels[x]
                let (line, offset) = (subject - screen, pixel - screen)
                let (lineLuma, lineChroma, offsetLuma, offsetChroma) = (
                    line.luma, line.chroma, offset.luma, offset.chroma
                )

                // Where the pixel lies near the line from the screen to the subject, its place on that line is its
                // coverage. Elsewhere only the amount of screen in it can tell.
                let lumaWeight: Float = 0.3
                let length = lineChroma.dot(lineChroma) + lumaWeight * lineLuma * lineLuma
                let shared = lineChroma.dot(offsetChroma) + lumaWeight * lineLuma * offsetLuma
                let along = shared / (length + 1e-4)
                let distance = offsetChroma.dot(offsetChroma) + lumaWeight * offsetLuma * offsetLuma
                let miss = (distance + along * (along * length - 2 * shared)) * (1 / (0.08 * 0.08))
                let trust = 1 / (1 + miss * miss)
                let byAmount = clamp(1 - key.amount(in: pixel) / larger(key.amount(in: screen), 0.1))
                let coarse = byAmount + trust * (clamp(along) - byAmount)

                // Chroma has half the resolution, so luma's detail sharpens both the coverage and the chroma.
                let sharpening =
                    0.7 * clamp(6 * coarse * (1 - coarse)) * details[x] * lineLuma / (lineLuma * lineLuma + 0.12 * 0.12)
                let coverage = clamp(coarse + sharpening)
                pixel = pixel + (coverage - coarse) * lineChroma

                let clipped = clamp((coverage - key.clipBlack) * steepness)
                let opacity = larger(clipped * (1.12 - 0.12 * clipped) * presences[x], cores[x])

                // What is left once the screen is subtracted is the subject. The less there is of it, the more its
                // hue is noise, and the better the subject nearby tells it.
                let left = pixel - (1 - opacity) * screen
                let borrowed = clamp((2 * (1 - opacity) + 0.1 * (1 - cores[x])) * trust)
                let chroma = left.chroma + borrowed * (opacity * subject.chroma - left.chroma)
                let kept = clamp(8 * opacity) * chroma + Triple(repeating: clamp(left.luma, 0, opacity))
                results[x] = key.despilled(kept, upTo: opacity)
                alphas[x] = opacity
            }
        }
    }

    func despill(_ color: ColorBlocks, _ key: DifferenceKeyParameters, into result: ColorBlocks) {
        for y in 0..<result.first.height {
            let (pixels, results) = (Row(color, y), Row(result, y))
            for x in 0..<result.first.width {
                results[x] = key.despilled(pixels[x], upTo: 1)
            }
        }
    }

    func detail(_ source: Block<Float>, scratch: Block<Float>, into result: Block<Float>) {
        let sums = scratch[0]
        for y in 0..<result.height {
            let (first, second, middle, fourth, fifth) = (
                source[y], source[y + 1], source[y + 2], source[y + 3], source[y + 4]
            )
            for x in 0..<source.width {
                sums[x] = first[x] + fifth[x] + 2 * (second[x] + middle[x] + fourth[x])
            }
            let details = result[y]
            for x in 0..<result.width {
                let blurred = sums[x] + sums[x + 4] + 2 * (sums[x + 1] + sums[x + 2] + sums[x + 3])
                details[x] = middle[x + 2] - blurred * (1 / 64)
            }
        }
    }
}

extension DifferenceKeyParameters {
    @inline(__always)
    fileprivate func amount(in color: Triple) -> Float {
        smaller(lowSide.sum(color.red, color.green, color.blue), highSide.sum(color.red, color.green, color.blue))
    }

    @inline(__always)
    fileprivate func despilled(_ color: Triple, upTo limit: Float) -> Triple {
        let clean =
            color - larger(amount(in: color), 0) * Triple(red: spill.first, green: spill.second, blue: spill.third)
        return Triple(
            red: clamp(clean.red, 0, limit), green: clamp(clean.green, 0, limit), blue: clamp(clean.blue, 0, limit))
    }
}
