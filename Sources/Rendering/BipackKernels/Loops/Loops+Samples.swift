import BipackKernelInterface

extension Loops {
    func load(_ source: Block<UInt8>, _ coding: SampleCoding, into result: Block<Float>) {
        loadSamples(source, coding, result)
    }

    func load(_ source: Block<UInt16>, _ coding: SampleCoding, into result: Block<Float>) {
        loadSamples(source, coding, result)
    }

    func store(_ source: Block<Float>, _ coding: SampleCoding, into result: Block<UInt8>) {
        let levels = Levels(coding, largest: UInt8.largest)
        let limits = (UInt8(coding.lowest), coding.highest < 255 ? UInt8(coding.highest) : 255)
        for y in 0..<result.height {
            let values = source[y]
            let samples = result[y]
            @inline(__always) func level(_ span: Span) -> Lanes { levels.capped(values[span]) }
            @inline(__always) func run(_ first: Span) {
                prefetch(below: samples, at: first, in: result)
                samples.setRun(from: first, within: limits, to: level)
            }
            forEachRun(of: result.width, run) { samples[$0] = levels.of(values[$0]) }
        }
    }

    func store(_ source: Block<Float>, _ coding: SampleCoding, into result: Block<UInt16>) {
        let levels = Levels(coding, largest: UInt16.largest)
        for y in 0..<result.height {
            let values = source[y]
            let samples = result[y]
            prefetch(below: samples, at: Span(x: -32, isWhole: true), in: result)
            @inline(__always) func body(_ span: Span) { samples[span] = levels.of(values[span]) }
            forEachSpanUnrolledOverlapping(of: result.width, body) { prefetch(below: samples, at: $0, in: result) }
        }
    }

    func dither(_ block: Block<Float>, x left: Int, y top: Int, step: Float) {
        let gain = Lanes(step * Dither.amplitude / 65_536)
        let height = block.height
        // Down each span, where the next noise is one addition away.
        @inline(__always) func body(_ span: Span) {
            let first = Integers(left * Dither.across + top * Dither.down)
            var noise = span.columns.truncated * Integers(Dither.across) + first
            for y in 0..<height {
                block[y][span] = block[y][span] + ((noise & Integers(0xFFFF)).values - 32_768) * gain
                noise = noise + Integers(Dither.down)
            }
        }
        forEachSpan(of: block.width, body)
    }

    func gather(_ source: UnsafePointer<UInt8>, xStep: Int, yStep: Int, into result: Block<UInt8>) {
        gatherSamples(source, xStep, yStep, result)
    }

    func gather(_ source: UnsafePointer<UInt16>, xStep: Int, yStep: Int, into result: Block<UInt16>) {
        gatherSamples(source, xStep, yStep, result)
    }
}

@inline(__always)
private func loadSamples<Sample: StoredSample>(_ source: Block<Sample>, _ coding: SampleCoding, _ result: Block<Float>)
{
    let zero = Lanes(coding.zero)
    let gain = Lanes(1 / coding.span)
    for y in 0..<result.height {
        let samples = source[y]
        let values = result[y]
        prefetch(below: samples, at: Span(x: -32, isWhole: true), in: source)
        @inline(__always) func body(_ span: Span) { values[span] = (samples[span] - zero) * gain }
        forEachSpanUnrolledOverlapping(of: result.width, body) { prefetch(below: samples, at: $0, in: source) }
    }
}

/// Scales values to samples and adds a half, so that truncating them rounds.
private struct Levels {
    private let offset: Lanes
    private let span: Lanes
    private let lowest: Lanes
    private let highest: Lanes

    @inline(__always) init(_ coding: SampleCoding, largest: Float) {
        offset = Lanes(coding.zero + 0.5)
        span = Lanes(coding.span)
        lowest = Lanes(coding.lowest)
        highest = smaller(Lanes(coding.highest), Lanes(largest))
    }

    @inline(__always) func of(_ values: Lanes) -> Lanes { clamp(values * span + offset, lowest, highest) }

    /// Without the lower limit, which is quicker to apply to bytes.
    @inline(__always) func capped(_ values: Lanes) -> Lanes { smaller(highest, values * span + offset) }
}

@inline(__always)
private func gatherSamples<Sample>(_ source: UnsafePointer<Sample>, _ xStep: Int, _ yStep: Int, _ result: Block<Sample>)
{
    // A rotation by 90° reads down columns. Narrow bands keep those columns' cache lines for the next row.
    let bandWidth = abs(xStep) > abs(yStep) ? 64 : result.width
    var start = 0
    while start < result.width {
        let end = start + bandWidth < result.width ? start + bandWidth : result.width
        for y in 0..<result.height {
            let from = source + y * yStep
            let to = result[y]
            for x in start..<end {
                to[x] = from[x * xStep]
            }
        }
        start = end
    }
}
