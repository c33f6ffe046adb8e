import CLanes

/// Weighted sums down 32 columns of bytes, in whole numbers. One instruction weighs two rows, and no byte is converted.
struct ByteSums {
    /// The first holds columns 0 to 3 and 16 to 19, the second 4 to 7 and 20 to 23, and so on.
    private var parts = (Integers(0), Integers(0), Integers(0), Integers(0))

    @inline(__always) init() {}

    /// - Parameter weights: That of the upper row in the low 16 bits, and that of the lower in the high ones.
    @inline(__always) mutating func add(_ upper: UnsafeRawPointer, _ lower: UnsafeRawPointer, weights: Integers) {
        let above = upper.loadUnaligned(as: SIMD32<UInt8>.self)
        let below = lower.loadUnaligned(as: SIMD32<UInt8>.self)
        let low = lanes_zip_low_bytes(above, below)
        let high = lanes_zip_high_bytes(above, below)
        let zeros = unsafeBitCast(Integers(0).raw, to: SIMD32<UInt8>.self)
        @inline(__always) func weighed(_ pairs: SIMD32<UInt8>) -> Integers {
            Integers(raw: lanes_multiply_pairs(lanes_bits_of_bytes(pairs), weights.raw))
        }
        parts = (
            parts.0 + weighed(lanes_zip_low_bytes(low, zeros)), parts.1 + weighed(lanes_zip_high_bytes(low, zeros)),
            parts.2 + weighed(lanes_zip_low_bytes(high, zeros)), parts.3 + weighed(lanes_zip_high_bytes(high, zeros))
        )
    }

    /// The four spans, from left to right.
    @inline(__always) var values: (Lanes, Lanes, Lanes, Lanes) {
        let a = parts.0.values.raw
        let b = parts.1.values.raw
        let c = parts.2.values.raw
        let d = parts.3.values.raw
        return (
            Lanes(raw: lanes_low_halves(a, b)), Lanes(raw: lanes_low_halves(c, d)),
            Lanes(raw: lanes_high_halves(a, b)), Lanes(raw: lanes_high_halves(c, d))
        )
    }
}
