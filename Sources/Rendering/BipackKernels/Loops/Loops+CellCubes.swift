import BipackKernelInterface

extension Loops {
    func lookUp(_ planes: ColorBlocks, _ weights: ChromaWeights, luma: CellCube, scratch: Block<Float>) {
        @inline(__always) func store(_ place: CellPlace, _ span: Span, _ y: Int) {
            planes.first[y][span] = place.value(in: luma)
        }
        forEachPlace(of: planes, weights, size: luma.size, scratch: scratch, store)
    }

    func lookUp(_ planes: ColorBlocks, _ weights: ChromaWeights, blue: CellCube, red: CellCube, scratch: Block<Float>) {
        @inline(__always) func store(_ place: CellPlace, _ span: Span, _ y: Int) {
            planes.second[y][span] = place.value(in: blue)
            planes.third[y][span] = place.value(in: red)
        }
        forEachPlace(of: planes, weights, size: blue.size, scratch: scratch, store)
    }
}

/// The cells of a span of colours, and the weights of their corners.
private struct CellPlace {
    private let offsets: UnsafeMutablePointer<Float>
    private let span: Span
    private let weights: (Pairs, Pairs, Pairs, Pairs)

    /// In tetrahedra, corner 111 weighs min(r, g, b), and corner 100 as much as r exceeds both g and b. The opposite
    /// corners weigh the same of 1 − r, 1 − g and 1 − b, so each pair of weights is worked out at once.
    @inline(__always) init(offsets: UnsafeMutablePointer<Float>, at span: Span, coordinates: ColorLanes) {
        let red = Pairs(fractionOf: coordinates.red.bits)
        let green = Pairs(fractionOf: coordinates.green.bits)
        let blue = Pairs(fractionOf: coordinates.blue.bits)
        self.offsets = offsets
        self.span = span
        weights = (
            red.smaller(green).smaller(blue), red.excess(over: green.larger(blue)),
            green.excess(over: red.larger(blue)), blue.excess(over: red.larger(green))
        )
    }

    @inline(__always) func value(in cube: CellCube) -> Lanes {
        let cells = UnsafeRawPointer(cube.cells)
        let (a, b, c, d) = Quads { cells + 8 * offsets.index(ofLane: $0, at: span) }.planar
        let sum = (weights.0.weighing(a) + weights.1.weighing(b)) + (weights.2.weighing(c) + weights.3.weighing(d))
        return sum.values * Lanes(1 / (32767 * CellCube.one))
    }
}

@inline(__always)
private func forEachPlace(
    of planes: ColorBlocks, _ weights: ChromaWeights, size: Int, scratch: Block<Float>,
    _ body: (CellPlace, Span, _ y: Int) -> Void
) {
    // A coordinate is a cell's number with 15 bits of fraction.
    let last = Integers((size - 1) << 15).values
    let crInRed = last * Lanes(weights.crInRed)
    let cbInGreen = last * Lanes(weights.cbInGreen)
    let crInGreen = last * Lanes(weights.crInGreen)
    let cbInBlue = last * Lanes(weights.cbInBlue)
    let coordinates = Row(scratch[0], scratch[1], scratch[2])
    let offsets = scratch[3]
    for y in 0..<planes.first.height {
        let pixels = Row(planes, y)
        // Two short loops pipeline better than a long one.
        @inline(__always) func locate(_ span: Span) {
            let pixel = pixels[span]
            let luma = last * pixel.red
            let red = clamp(luma + crInRed * pixel.blue, 0, last).truncated
            let green = clamp(luma + cbInGreen * pixel.green + crInGreen * pixel.blue, 0, last).truncated
            let blue = clamp(luma + cbInBlue * pixel.green, 0, last).truncated
            coordinates[span] = ColorLanes(red: red.asBits, green: green.asBits, blue: blue.asBits)
            // In steps of eight bytes, which an address can be scaled by for nothing.
            let row = (green >> 15) * Integers(2 * size) + (blue >> 15) * Integers(2 * size * size)
            offsets[indicesAt: span] = row + (red >> 15) + (red >> 15)
        }
        @inline(__always) func interpolate(_ span: Span) {
            body(CellPlace(offsets: offsets, at: span, coordinates: coordinates[span]), span, y)
        }
        forEachSpan(of: planes.first.width, locate)
        forEachSpan(of: planes.first.width, interpolate)
    }
}
