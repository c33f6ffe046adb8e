import BipackKernelInterface

extension Loops {
    func sample(
        _ source: Block<UInt8>, _ coding: SampleCoding, u: Ramp, v: Ramp, scratch: Block<Float>,
        into result: Block<Float>
    ) {
        samplePlane(source, coding, u, v, scratch, result)
    }

    func sample(
        _ source: Block<UInt16>, _ coding: SampleCoding, u: Ramp, v: Ramp, scratch: Block<Float>,
        into result: Block<Float>
    ) {
        samplePlane(source, coding, u, v, scratch, result)
    }
}

/// Places are whole numbers with 16 bits of fraction, since steps on those wait less for each other than on floats.
@inline(__always)
private func samplePlane<Sample: StoredSample>(
    _ source: Block<Sample>, _ coding: SampleCoding, _ u: Ramp, _ v: Ramp, _ scratch: Block<Float>,
    _ result: Block<Float>
) {
    let rightmost = Integers((source.width - 1) << 16)
    let lowest = Integers(source.height > 1 ? (source.height - 1) << 16 - 1 : 0)
    let stride = Integers(source.stride)
    let upperRow = source[0]
    let lowerRow = source[source.height > 1 ? 1 : 0]
    let gain = Lanes(1 / (32767 * coding.span))
    let base = Lanes((Sample.middle - coding.zero) / coding.span)
    let places = Row(scratch[0], scratch[1], scratch[2])
    for y in 0..<result.height {
        let values = result[y]
        var across = FixedRamp(u, inRow: y)
        var down = FixedRamp(v, inRow: y)
        // Two short loops pipeline better than a long one.
        @inline(__always) func locate(_ span: Span) {
            let column = across.next(span).clamped(upTo: rightmost)
            let row = down.next(span).clamped(upTo: lowest)
            let index = (row >> 16) * stride + (column >> 16)
            places[span] = ColorLanes(red: column.asBits, green: row.asBits, blue: index.asBits)
        }
        @inline(__always) func fetch(_ span: Span) {
            let indices = scratch[2]
            prefetch(below: upperRow + indices.index(ofLane: 0, at: span), at: Span(x: -32, isWhole: true), in: source)
            // One read holds a sample and the one to its right.
            let upper = Lanes { UnsafeRawPointer(upperRow + indices.index(ofLane: $0, at: span)) }.bits
            let lower = Lanes { UnsafeRawPointer(lowerRow + indices.index(ofLane: $0, at: span)) }.bits
            let (lefts, rights) = Sample.columns(of: lower, above: upper)
            let weights = Pairs(fractionOf: places[span].green.bits >> 1)
            let left = weights.weighing(lefts.asBits).values
            let right = weights.weighing(rights.asBits).values
            let share = (places[span].red.bits & Integers(0xFFFF)).values * (gain * Lanes(1 / 65536))
            values[span] = (left * gain + base) + share * (right - left)
        }
        forEachSpan(of: result.width, locate)
        forEachSpan(of: result.width, fetch)
    }
}

/// One row of a `Ramp`, with 16 bits of fraction. Beyond ±32,768 it wraps around.
private struct FixedRamp {
    private let step: Int
    private var values: Integers

    @inline(__always) init(_ ramp: Ramp, inRow y: Int) {
        let start = Int((Double(ramp.start) + Double(ramp.yStep) * Double(y)) * 65536)
        step = Int(Double(ramp.xStep) * 65536)
        values = Span(x: 0, isWhole: true).columns.truncated * Integers(step) + Integers(start)
    }

    /// The spans must come in order.
    @inline(__always) mutating func next(_ span: Span) -> Integers {
        defer { values = values + Integers(span.isWhole ? 8 &* step : step) }
        return span.isWhole ? values : Integers(values[0])
    }
}

extension StoredSample {
    /// What is taken from a sample so that it fits 16 bits with a sign.
    @inline(__always) fileprivate static var middle: Float { MemoryLayout<Self>.size == 1 ? 0 : 32768 }

    /// From two rows that each begin with two samples, the two columns. The lower sample is in the low 16 bits.
    @inline(__always) fileprivate static func columns(of lower: Integers, above upper: Integers) -> (Integers, Integers)
    {
        let (firsts, seconds) = lower.pairs(with: upper)
        guard MemoryLayout<Self>.size > 1 else {
            return (firsts & Integers(0xFF_00FF), firsts >> 8 & Integers(0xFF_00FF))
        }
        return (firsts ^ Integers(0x8000_8000), seconds ^ Integers(0x8000_8000))
    }
}
