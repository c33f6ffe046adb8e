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
        let chromaGain = Lanes(key.sharpensChroma ? K.chromaGain : 0)
        let liftByWarmth = Lanes(key.isGreen ? K.liftByWarmth : 0)
        let darkness =
            (ColorLanes(key.screen).luma - Lanes(K.liftedLuma.from)) / Lanes(K.liftedLuma.to - K.liftedLuma.from)
        let leastLift = Lanes(K.lift) * clamp(darkness)
        for y in 0..<alpha.height {
            let pixels = Row(color, y)
            let results = Row(result, y)
            let alphas = alpha[y]
            let screens = Row(guides.screen, y)
            let subjects = Row(guides.subject, y)
            let presences = guides.presence[y]
            let cores = guides.core[y]
            let interiors = guides.interior[y]
            let redSlopes = guides.redSlope[y]
            let blueSlopes = guides.blueSlope[y]
            let details = guides.detail[y]
            let fineDetails = guides.fineDetail[y]
            // Short loops pipeline better than a long one. They pass their results on in the output's rows.
            let coarses = result.first[y]
            let trusts = result.second[y]
            let coverages = result.third[y]
            @inline(__always) func chromaSlope(_ span: Span) -> ColorLanes {
                Lanes(K.steepestChroma) * ColorLanes(redChroma: redSlopes[span], blueChroma: blueSlopes[span])
            }
            // With its chroma sharpened by the luma.
            @inline(__always) func pixel(_ span: Span) -> ColorLanes {
                let step = chromaGain * (1 - interiors[span]) * withoutNoise(fineDetails[span])
                return pixels[span] + step * chromaSlope(span)
            }
            @inline(__always) func measure(_ span: Span) {
                let behind = screens[span]
                (coarses[span], trusts[span]) = screen.coverage(
                    of: pixel(span), over: behind, along: subjects[span] - behind)
            }
            // Coverage comes mostly from chroma, which codecs blur, so luma's detail sharpens it, and the chroma with it.
            @inline(__always) func sharpen(_ span: Span) {
                let coarse = coarses[span]
                let behind = screens[span].luma
                let slope = screen.slope(ofChroma: chromaSlope(span), over: screens[span])
                let step = sharpening(
                    of: coarse, detail: details[span], slope: slope, lighter: pixels[span].luma - behind,
                    contrast: subjects[span].luma - behind)
                let coverage = clamp(coarse + step)
                let clipped = clamp((coverage - clipBlack) * steepness)
                coverages[span] = coverage
                let lift = leastLift + liftByWarmth * larger(subjects[span].warmth, 0)
                let lifted = clamp(clipped + lift * clipped * (1 - clipped))
                alphas[span] = larger(lifted * presences[span], cores[span])
            }
            // Subtracting the screen leaves the subject. Where little is left it is mostly noise, so some of the colour
            // of the subject nearby is used instead.
            @inline(__always) func unmix(_ span: Span) {
                let behind = screens[span]
                let subject = subjects[span]
                let opacity = alphas[span]
                let doubt = 1 - cores[span]
                let left = pixel(span) - (1 - opacity) * behind
                let sharpened = left + (coverages[span] - coarses[span]) * doubt * (subject - behind)
                let borrowed =
                    sharpened + Lanes(K.borrowedChroma) * doubt * trusts[span] * (opacity * subject - sharpened)
                let level = interpolate(left.luma, opacity * subject.luma, by: Lanes(K.borrowedLuma) * (1 - opacity))
                let gap = pixels[span].luma - behind.luma
                let luma = level + Lanes(K.contrastGain) * doubt * opacity * (1 - opacity) * gap
                let chroma = clamp(Lanes(K.chromaFade) * opacity) * borrowed.chroma
                results[span] = chroma + ColorLanes(repeating: clamp(luma, 0, highest(span)))
            }
            @inline(__always) func despill(_ span: Span) {
                let clean = screen.despilled(results[span], alpha: alphas[span], interior: interiors[span])
                results[span] = clean.clamped(upTo: highest(span))
            }
            @inline(__always) func highest(_ span: Span) -> Lanes {
                alphas[span] * clamp(pixels[span].largest, 1, ceiling)
            }
            @inline(__always) func clear(_ span: Span) {
                alphas[span] = 0
                results[span] = ColorLanes(repeating: 0)
            }
            @inline(__always) func keep(_ span: Span) {
                alphas[span] = 1
                results[span] = screen.despilled(pixel(span), interior: interiors[span]).clamped(upTo: ceiling)
            }
            var start = 0
            while start < alpha.width {
                let (kind, end) = run(from: start, presences: presences, cores: cores, width: alpha.width)
                switch kind {
                case .screen: forEachSpan(from: start, to: end, clear)
                case .subject: forEachSpan(from: start, to: end, keep)
                case .edge:
                    forEachSpan(from: start, to: end, measure)
                    forEachSpan(from: start, to: end, sharpen)
                    forEachSpan(from: start, to: end, unmix)
                    forEachSpan(from: start, to: end, despill)
                }
                start = end
            }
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
        @inline(__always) func blurred(_ tap: (Int) -> Lanes) -> Lanes {
            tap(0) + tap(6) + 3 * (tap(1) + tap(5)) + 4 * (tap(2) + tap(3) + tap(4))
        }
        let sums = scratch[0]
        for y in 0..<result.height {
            let top = source[y]
            let middle = source[y + 3]
            let details = result[y]
            @inline(__always) func down(_ x: Span) { sums[x] = blurred { (top + $0 * source.stride)[x] } }
            @inline(__always) func across(_ x: Span) {
                details[x] = middle[x + 3] - blurred { sums[x + $0] } * Lanes(1 / 400)
            }
            forEachSpanOverlapping(of: source.width, down)
            forEachSpanOverlapping(of: result.width, across)
        }
    }

    func fineDetail(_ source: Block<Float>, scratch: Block<Float>, into result: Block<Float>) {
        let sums = scratch[0]
        for y in 0..<result.height {
            let above = source[y]
            let middle = source[y + 1]
            let below = source[y + 2]
            let details = result[y]
            @inline(__always) func down(_ x: Span) { sums[x] = above[x] + below[x] + 2 * middle[x] }
            @inline(__always) func across(_ x: Span) {
                details[x] = middle[x + 1] - (sums[x] + sums[x + 2] + 2 * sums[x + 1]) * Lanes(1 / 16)
            }
            forEachSpanOverlapping(of: source.width, down)
            forEachSpanOverlapping(of: result.width, across)
        }
    }
}

/// What luma's detail adds to a pixel's coverage. Besides the slope that holds for all the hair nearby, a strand shows by
/// lying further from the screen's luma than its surroundings do, whether it is lighter or darker.
///
/// - Parameters:
///   - lighter: The pixel's luma less the screen's.
///   - contrast: The same of the subject nearby.
@inline(__always)
private func sharpening(of coverage: Lanes, detail: Lanes, slope: Lanes, lighter: Lanes, contrast: Lanes) -> Lanes {
    let clean = withoutNoise(detail)
    let mixing = coverage * (1 - coverage)
    let gain = interpolate(Lanes(K.slopeGain.clear), Lanes(K.slopeGain.solid), by: coverage)
    let strand = Lanes(K.strandGain) * (lighter.magnitude - (lighter - clean).magnitude)
    let faint = strand / (contrast * contrast + Lanes(K.faintContrast * K.faintContrast))
    return clamp(Lanes(K.edgeGain) * mixing) * (gain * slope * clean + faint)
}

@inline(__always)
private func withoutNoise(_ detail: Lanes) -> Lanes { detail - clamp(detail, Lanes(-K.lumaNoise), Lanes(K.lumaNoise)) }

private enum RunKind { case screen, subject, edge }

/// What the maps say of the spans from a column on, and the column at which that ends.
@inline(__always)
private func run(
    from start: Int, presences: UnsafeMutablePointer<Float>, cores: UnsafeMutablePointer<Float>, width: Int
)
    -> (kind: RunKind, end: Int)
{
    @inline(__always) func kind(at x: Int) -> RunKind {
        let span = Span(x: x, isWhole: x + 8 <= width)
        guard (cores[span] < Lanes(1 - 1e-4)).holdsAnywhere else { return .subject }
        return (larger(presences[span], cores[span]) > 1e-4).holdsAnywhere ? .edge : .screen
    }
    let first = kind(at: start)
    var end = start
    repeat {
        end += end + 8 <= width ? 8 : 1
    } while end < width && kind(at: end) == first
    return (first, end)
}
