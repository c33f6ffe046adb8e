import BipackKernelInterface

extension Loops {
    func load(_ source: Block<UInt8>, _ coding: SampleCoding, into result: Block<Float>) {
        loadSamples(source, coding, result)
    }

    func load(_ source: Block<UInt16>, _ coding: SampleCoding, into result: Block<Float>) {
        loadSamples(source, coding, result)
    }

    func store(_ source: Block<Float>, _ coding: SampleCoding, into result: Block<UInt8>) {
        storeSamples(source, coding, result)
    }

    func store(_ source: Block<Float>, _ coding: SampleCoding, into result: Block<UInt16>) {
        storeSamples(source, coding, result)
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
    let (zero, gain) = (Lanes(coding.zero), Lanes(1 / coding.span))
    for y in 0..<result.height {
        let (samples, values) = (source[y], result[y])
        prefetchBeyond(samples, width: result.width)
        forEachSpan(of: result.width) { values[$0] = (samples[$0] - zero) * gain }
    }
}

@inline(__always)
private func storeSamples<Sample: StoredSample>(_ source: Block<Float>, _ coding: SampleCoding, _ result: Block<Sample>)
{
    let (offset, span) = (Lanes(coding.zero + 0.5), Lanes(coding.span))
    let (lowest, highest) = (Lanes(coding.lowest), smaller(Lanes(coding.highest), Lanes(Sample.largest)))
    for y in 0..<result.height {
        let (values, samples) = (source[y], result[y])
        prefetchBeyond(samples, width: result.width)
        forEachSpan(of: result.width) { samples[$0] = clamp(values[$0] * span + offset, lowest, highest) }
    }
}

@inline(__always)
private func gatherSamples<Sample>(_ source: UnsafePointer<Sample>, _ xStep: Int, _ yStep: Int, _ result: Block<Sample>)
{
    // A turn reads down columns. Going in narrow bands keeps the cache lines of those columns for the next row.
    let bandWidth = abs(xStep) > abs(yStep) ? 64 : result.width
    var start = 0
    while start < result.width {
        let end = start + bandWidth < result.width ? start + bandWidth : result.width
        for y in 0..<result.height {
            let (from, to) = (source + y * yStep, result[y])
            for x in start..<end {
                to[x] = from[x * xStep]
            }
        }
        start = end
    }
}
