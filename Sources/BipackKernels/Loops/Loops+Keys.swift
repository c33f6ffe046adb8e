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

    func differenceKey(_ color: ColorBlocks, _ key: DifferenceKeyParameters, alpha: Block<Float>) {
        let steepness = 1 / (key.clipWhite - key.clipBlack)
        for y in 0..<alpha.height {
            let (reds, greens, blues, alphas) = (color.first[y], color.second[y], color.third[y], alpha[y])
            for x in 0..<alpha.width {
                let (red, green, blue) = (reds[x], greens[x], blues[x])
                let (low, high) = (key.lowSide.sum(red, green, blue), key.highSide.sum(red, green, blue))
                let screen = clamp(low < high ? low : high, 0, 4)
                let opacity = clamp((1 - screen - key.clipBlack) * steepness)

                // The screen that shows through is subtracted, and what is left is the subject's own colour.
                // Any screen beyond that is light that spilled on the subject.
                let behind = clamp(screen < 1 - opacity ? screen : 1 - opacity, 0, 0.999)
                let spilled = screen - behind
                let gain = 1 / (1 - behind)

                reds[x] = opacity * clamp((red - behind * key.screen.first - spilled * key.spill.first) * gain)
                greens[x] = opacity * clamp((green - behind * key.screen.second - spilled * key.spill.second) * gain)
                blues[x] = opacity * clamp((blue - behind * key.screen.third - spilled * key.spill.third) * gain)
                alphas[x] = opacity
            }
        }
    }
}
