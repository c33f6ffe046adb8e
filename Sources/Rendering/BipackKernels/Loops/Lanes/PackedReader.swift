import BipackKernelInterface

/// Interpolates linearly in packed pixels, whose last column and row are padding.
struct PackedReader {
    typealias Pixels = (color: ColorLanes, alpha: Lanes)

    private let lastColumn: Lanes
    private let lastRow: Lanes
    private let gain: Lanes
    private let base: Lanes
    private let stride: Integers
    private let firstRow: UnsafeMutablePointer<PackedPixel>
    private let secondRow: UnsafeMutablePointer<PackedPixel>

    @inline(__always) init(_ source: Block<PackedPixel>, _ coding: SampleCoding) {
        lastColumn = Integers(source.width - 2).values
        lastRow = Integers(source.height - 2).values
        gain = Lanes(1 / (32767 * coding.span))
        base = Lanes((32768 - coding.zero) / coding.span)
        stride = Integers(source.stride)
        firstRow = source[0]
        secondRow = source[1]
    }

    /// The pixel above and left of a place, which is clamped to the source, and the weights of its neighbours.
    @inline(__always) func locate(_ u: Lanes, _ v: Lanes) -> (index: Integers, right: Lanes, down: Integers) {
        let across = clamp(u, 0, lastColumn)
        let down = clamp(v, 0, lastRow)
        let column = across.truncated
        let row = down.truncated
        return (row * stride + column, (across - column.values) * gain, ((down - row.values) * 32767 + 0.5).truncated)
    }

    /// It takes what `locate` gives.
    @inline(__always) func read(right: Lanes, down: Integers, index: (_ lane: Int) -> Int) -> Pixels {
        let weights = Pairs(fractionOf: down)
        // Each quad is two neighbouring pixels, with two channels in each of its four parts.
        let above = Quads { UnsafeRawPointer(firstRow + index($0)) }.planar
        let below = Quads { UnsafeRawPointer(secondRow + index($0)) }.planar

        @inline(__always) func between(_ left: Integers, _ other: Integers) -> Lanes {
            let first = weights.weighing(left.asBits).values
            return (first * gain + base) + right * (weights.weighing(other.asBits).values - first)
        }
        let left = (below.0.bits.pairs(with: above.0.bits), below.1.bits.pairs(with: above.1.bits))
        let other = (below.2.bits.pairs(with: above.2.bits), below.3.bits.pairs(with: above.3.bits))
        let color = ColorLanes(
            red: between(left.0.low, other.0.low), green: between(left.0.high, other.0.high),
            blue: between(left.1.low, other.1.low))
        return (color, between(left.1.high, other.1.high))
    }

    /// Of a grid of reads. A lane that has fewer than its neighbours leaves out the rest.
    @inline(__always) func sum(around middle: (u: Lanes, v: Lanes), across: Reads, down: Reads) -> Pixels {
        var sum: Pixels = (ColorLanes(repeating: 0), 0)
        var row: Lanes = 0
        repeat {
            let start = down.place(row, from: middle)
            var column: Lanes = 0
            repeat {
                let (u, v) = across.place(column, from: start)
                let place = locate(u, v)
                let found = read(right: place.right, down: place.down) { place.index[$0] }
                let counts = (row < down.count).choose((column < across.count).choose(1, else: 0), else: 0)
                sum = (sum.color + counts * found.color, sum.alpha + counts * found.alpha)
                column = column + 1
            } while (column < across.count).holdsAnywhere
            row = row + 1
        } while (row < down.count).holdsAnywhere
        return sum
    }
}

/// The reads of eight pixels along one axis of the output, by `Footprint`.
struct Reads {
    let count: Lanes
    /// In the source, from one read to the next.
    private let step: (u: Lanes, v: Lanes)

    /// From how far one pixel of the output reaches in the source.
    @inline(__always) init(u: Lanes, v: Lanes) {
        let reach = larger(length(u, v), 1)
        let spread = larger(reach - Lanes(1 + Footprint.slack), 0)
        let gaps = smaller(spread + 0.999, Lanes(Footprint.mostReads - 1)).truncated.values
        let share = spread / (reach * larger(gaps, 1))
        count = gaps + 1
        step = (u * share, v * share)
    }

    @inline(__always) func place(_ index: Lanes, from middle: (u: Lanes, v: Lanes)) -> (u: Lanes, v: Lanes) {
        let steps = index - 0.5 * (count - 1)
        return (middle.u + steps * step.u, middle.v + steps * step.v)
    }
}
