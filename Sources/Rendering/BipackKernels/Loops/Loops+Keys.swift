import BipackKernelInterface

private typealias K = KeyTuning

extension Loops {
    func distanceKey(_ color: ColorBlocks, _ key: DistanceKeyParameters, alpha: Block<Float>) {
        let redAxis = ColorLanes(key.redAxis)
        let blueAxis = ColorLanes(key.blueAxis)
        let keyRed = Lanes(key.keyRed)
        let keyBlue = Lanes(key.keyBlue)
        let threshold = Lanes(key.threshold)
        let steepness = Lanes(1 / key.smoothing)
        for y in 0..<alpha.height {
            let pixels = Row(color, y)
            let alphas = alpha[y]
            @inline(__always) func body(_ span: Span) {
                let pixel = pixels[span]
                let alongRed = redAxis.dot(pixel) - keyRed
                let alongBlue = blueAxis.dot(pixel) - keyBlue
                let distance = (alongRed * alongRed + alongBlue * alongBlue).squareRoot
                let opacity = smoothstep((distance - threshold) * steepness)
                pixels[span] = opacity * pixel
                alphas[span] = opacity
            }
            forEachSpan(of: alpha.width, body)
        }
    }

    func colorDifferenceKey(
        _ color: ColorBlocks, _ guides: KeyGuides, _ key: ColorDifferenceKeyParameters, into result: ColorBlocks,
        alpha: Block<Float>
    ) {
        let screen = ScreenMeter(key)
        let ceiling = Lanes(key.ceiling)
        let clipBlack = Lanes(key.clipBlack)
        let steepness = Lanes(1 / (key.clipWhite - key.clipBlack))
        for y in 0..<alpha.height {
            let pixels = Row(color, y)
            let results = Row(result, y)
            let alphas = alpha[y]
            let screens = Row(guides.screen, y)
            let subjects = Row(guides.subject, y)
            let presences = guides.presence[y]
            let cores = guides.core[y]
            let details = guides.detail[y]
            // Three short loops pipeline better than a long one. They pass their results on in the output's rows.
            let coarses = result.first[y]
            let trusts = result.second[y]
            let coverages = result.third[y]
            @inline(__always) func measure(_ span: Span) {
                let behind = screens[span]
                (coarses[span], trusts[span]) = screen.coverage(
                    of: pixels[span], over: behind, along: subjects[span] - behind)
            }
            // Chroma has half the resolution, so luma's detail sharpens both the coverage and, below, the chroma.
            @inline(__always) func sharpen(_ span: Span) {
                let coarse = coarses[span]
                let contrast = (subjects[span] - screens[span]).luma
                let leverage = contrast / (contrast * contrast + Lanes(K.leastContrast * K.leastContrast))
                let edge = clamp(Lanes(K.edgeGain) * coarse * (1 - coarse))
                let coverage = clamp(coarse + Lanes(K.sharpening) * edge * details[span] * leverage)
                let clipped = clamp((coverage - clipBlack) * steepness)
                coverages[span] = coverage
                let lifted = clipped * (Lanes(K.alphaSlope) - Lanes(K.alphaBend) * clipped)
                alphas[span] = larger(lifted * presences[span], cores[span])
            }
            // Subtracting the screen leaves the subject. Where little is left its chroma is mostly noise, so the chroma
            // of the subject nearby is used instead.
            @inline(__always) func unmix(_ span: Span) {
                let behind = screens[span]
                let subject = subjects[span]
                let opacity = alphas[span]
                let sharpening = (coverages[span] - coarses[span]) * (1 - cores[span])
                let pixel = pixels[span] + sharpening * (subject - behind).chroma
                let left = pixel - (1 - opacity) * behind
                let forTransparency = Lanes(K.borrowForTransparency) * (1 - opacity)
                let outsideCore = Lanes(K.borrowOutsideCore) * (1 - cores[span])
                let borrowed = clamp((forTransparency + outsideCore) * trusts[span])
                let chroma = left.chroma + borrowed * (opacity * subject.chroma - left.chroma)
                let fade = clamp(Lanes(K.chromaFade) * opacity)
                let highest = opacity * clamp(pixels[span].largest, 1, ceiling)
                let kept = fade * chroma + ColorLanes(repeating: clamp(left.luma, 0, highest))
                results[span] = screen.despilled(kept).clamped(upTo: highest)
            }
            let edge = columnsOfEdge(presences: presences, cores: cores, width: alpha.width)
            // Beside the edge lies bare screen or solid subject.
            @inline(__always) func keep(_ span: Span) {
                let isSolid = cores[span] > 0.5
                let pixel = screen.despilled(pixels[span]).clamped(upTo: ceiling)
                alphas[span] = isSolid.choose(1, else: 0)
                results[span] = isSolid.choose(1, else: 0) * pixel
            }
            forEachSpan(from: 0, to: edge.start, keep)
            forEachSpan(from: edge.start, to: edge.end, measure)
            forEachSpan(from: edge.start, to: edge.end, sharpen)
            forEachSpan(from: edge.start, to: edge.end, unmix)
            forEachSpan(from: edge.end, to: alpha.width, keep)
        }
    }

    func despill(_ color: ColorBlocks, _ key: ColorDifferenceKeyParameters, into result: ColorBlocks) {
        let screen = ScreenMeter(key)
        @inline(__always) func clean(_ pixel: ColorLanes) -> ColorLanes {
            screen.despilled(pixel).clamped(upTo: Lanes(key.ceiling))
        }
        change(color, into: result, clean)
    }

    func detail(_ source: Block<Float>, scratch: Block<Float>, into result: Block<Float>) {
        let sums = scratch[0]
        for y in 0..<result.height {
            let first = source[y]
            let second = source[y + 1]
            let middle = source[y + 2]
            let fourth = source[y + 3]
            let fifth = source[y + 4]
            let details = result[y]
            @inline(__always) func down(_ x: Span) {
                sums[x] = first[x] + fifth[x] + 2 * (second[x] + middle[x] + fourth[x])
            }
            @inline(__always) func across(_ x: Span) {
                let blurred = sums[x] + sums[x + 4] + 2 * (sums[x + 1] + sums[x + 2] + sums[x + 3])
                details[x] = middle[x + 2] - blurred * Lanes(1 / 64)
            }
            forEachSpan(of: source.width, down)
            forEachSpan(of: result.width, across)
        }
    }
}

/// The columns of a row outside which the maps leave no doubt, in whole spans from its ends.
@inline(__always)
private func columnsOfEdge(presences: UnsafeMutablePointer<Float>, cores: UnsafeMutablePointer<Float>, width: Int) -> (
    start: Int, end: Int
) {
    @inline(__always) func isInDoubt(_ x: Int) -> Bool {
        let span = Span(x: x, isWhole: true)
        return (smaller(1 - cores[span], larger(presences[span], cores[span])) > 1e-4).holdsAnywhere
    }
    var start = 0
    var end = width
    while start + 8 <= end, !isInDoubt(start) {
        start += 8
    }
    while start + 8 <= end, !isInDoubt(end - 8) {
        end -= 8
    }
    return (start, end)
}

/// Measures how much screen there is in colours.
private struct ScreenMeter {
    private let lowSide: ColorLanes
    private let highSide: ColorLanes
    private let spill: ColorLanes

    @inline(__always) init(_ key: ColorDifferenceKeyParameters) {
        lowSide = ColorLanes(key.lowSide)
        highSide = ColorLanes(key.highSide)
        spill = ColorLanes(key.spill)
    }

    @inline(__always) func despilled(_ color: ColorLanes) -> ColorLanes { color - larger(amount(in: color), 0) * spill }

    /// A pixel near the line from the screen's colour to the subject's is a mix of the two, and its place on the line is
    /// its coverage. For any other pixel, coverage comes from the amount of screen in it. `trust` blends between the two.
    @inline(__always)
    func coverage(of pixel: ColorLanes, over behind: ColorLanes, along line: ColorLanes) -> (
        coverage: Lanes, trust: Lanes
    ) {
        @inline(__always) func product(_ a: ColorLanes, _ b: ColorLanes) -> Lanes {
            a.chroma.dot(b.chroma) + Lanes(K.lumaWeight) * a.luma * b.luma
        }
        let offset = pixel - behind
        let length = product(line, line)
        let shared = product(line, offset)
        let along = shared / (length + Lanes(K.lineEpsilon))
        let distanceSquared = product(offset, offset) + along * (along * length - 2 * shared)
        let miss = distanceSquared * Lanes(1 / (K.trustDistance * K.trustDistance))
        let trust = 1 / (1 + miss * miss)
        let byAmount = clamp(1 - amount(in: pixel) / larger(amount(in: behind), Lanes(K.leastScreenAmount)))
        return (interpolate(byAmount, clamp(along), by: trust), trust)
    }

    @inline(__always) private func amount(in color: ColorLanes) -> Lanes {
        smaller(lowSide.dot(color), highSide.dot(color))
    }
}
