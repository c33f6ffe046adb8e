import BipackKernelInterface

extension Loops {
    func sample(
        _ source: Block<UInt8>, _ coding: SampleCoding, u: Ramp, v: Ramp, scratch: Block<Float>,
        into result: Block<Float>
    ) {
        samplePlane(source, coding, Slope(u), Slope(v), scratch, result)
    }

    func sample(
        _ source: Block<UInt16>, _ coding: SampleCoding, u: Ramp, v: Ramp, scratch: Block<Float>,
        into result: Block<Float>
    ) {
        samplePlane(source, coding, Slope(u), Slope(v), scratch, result)
    }
}

@inline(__always)
private func samplePlane<Sample: StoredSample>(
    _ source: Block<Sample>, _ coding: SampleCoding, _ u: Slope, _ v: Slope, _ scratch: Block<Float>,
    _ result: Block<Float>
) {
    let lastColumn = Integers(source.width - 1).values
    let lastRow = Integers(source.height - 1).values
    let lastUpperRow = larger(lastRow - 1, 0)
    let stride = Integers(source.stride)
    let upperRow = source[0]
    let lowerRow = source[source.height > 1 ? 1 : 0]
    let gain = Lanes(1 / coding.span)
    let zero = Lanes(coding.zero)
    let rights = scratch[0]
    let lowers = scratch[1]
    let indices = scratch[2]
    for y in 0..<result.height {
        let values = result[y]
        let line = Integers(y).values
        // Two short loops pipeline better than a long one.
        @inline(__always) func locate(_ span: Span) {
            let across = clamp(u.at(span.columns, line), 0, lastColumn)
            let down = clamp(v.at(span.columns, line), 0, lastRow)
            let column = across.truncated
            let row = smaller(down, lastUpperRow).truncated
            rights[span] = across - column.values
            lowers[span] = down - row.values
            indices[indicesAt: span] = row * stride + column
        }
        @inline(__always) func fetch(_ span: Span) {
            // One read holds a sample and the one to its right.
            @inline(__always) func between(in row: UnsafeMutablePointer<Sample>) -> Lanes {
                let both = Lanes { UnsafeRawPointer(row + indices.index(ofLane: $0, at: span)) }.bits
                let mask = Integers(Int(Sample.largest))
                let right = both >> Int32(8 * MemoryLayout<Sample>.size)
                return interpolate((both & mask).values, (right & mask).values, by: rights[span])
            }
            values[span] = (interpolate(between(in: upperRow), between(in: lowerRow), by: lowers[span]) - zero) * gain
        }
        forEachSpan(of: result.width, locate)
        forEachSpan(of: result.width, fetch)
    }
}
