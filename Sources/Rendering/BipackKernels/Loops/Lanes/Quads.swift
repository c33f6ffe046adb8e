import CLanes

/// Four floats from each of eight places. Fetching them so is several times as fast as a processor's own gather.
struct Quads {
    /// The first holds the quads of lanes 0 and 4, the second those of 1 and 5, and so on.
    private let parts: (Lanes, Lanes, Lanes, Lanes)

    @inline(__always) private init(_ a: Lanes, _ b: Lanes, _ c: Lanes, _ d: Lanes) { parts = (a, b, c, d) }

    @inline(__always) init(at place: (_ lane: Int) -> UnsafeRawPointer) {
        @inline(__always) func pair(_ lane: Int) -> Lanes {
            let low = place(lane)
            let high = place(lane + 4)
            return Lanes(
                raw: lanes_join(low.loadUnaligned(as: SIMD4<Float>.self), high.loadUnaligned(as: SIMD4<Float>.self)))
        }
        self.init(pair(0), pair(1), pair(2), pair(3))
    }

    /// Each lane's first, second, third and fourth float.
    @inline(__always) var planar: (Lanes, Lanes, Lanes, Lanes) {
        let a = parts.0.raw
        let b = parts.1.raw
        let c = parts.2.raw
        let d = parts.3.raw
        let lowOfAB = lanes_zip_low_of_halves(a, b)
        let lowOfCD = lanes_zip_low_of_halves(c, d)
        let highOfAB = lanes_zip_high_of_halves(a, b)
        let highOfCD = lanes_zip_high_of_halves(c, d)
        return (
            Lanes(raw: lanes_low_pairs_of_halves(lowOfAB, lowOfCD)),
            Lanes(raw: lanes_high_pairs_of_halves(lowOfAB, lowOfCD)),
            Lanes(raw: lanes_low_pairs_of_halves(highOfAB, highOfCD)),
            Lanes(raw: lanes_high_pairs_of_halves(highOfAB, highOfCD))
        )
    }

    /// The sum of each lane's four.
    @inline(__always) var sums: Lanes {
        let (first, second, third, fourth) = planar
        return (first + second) + (third + fourth)
    }

    @inline(__always) static func + (a: Quads, b: Quads) -> Quads {
        Quads(a.parts.0 + b.parts.0, a.parts.1 + b.parts.1, a.parts.2 + b.parts.2, a.parts.3 + b.parts.3)
    }

    @inline(__always) static func * (a: Quads, b: Quads) -> Quads {
        Quads(a.parts.0 * b.parts.0, a.parts.1 * b.parts.1, a.parts.2 * b.parts.2, a.parts.3 * b.parts.3)
    }
}
