import CLanes

/// Two numbers from 0 to 32,767 in each of eight lanes, so that one instruction does the work of two.
struct Pairs {
    private let raw: SIMD8<Int32>

    @inline(__always) private init(raw: SIMD8<Int32>) { self.raw = raw }

    /// The low 15 bits of each number, and what they lack to 32,767.
    @inline(__always) init(fractionOf number: Integers) {
        raw = (Integers(raw: lanes_repeat_low_words(number.raw)) & Integers(0x7FFF_7FFF) ^ Integers(0x7FFF_0000)).raw
    }

    @inline(__always) func smaller(_ other: Pairs) -> Pairs { Pairs(raw: lanes_smaller_of_pairs(raw, other.raw)) }
    @inline(__always) func larger(_ other: Pairs) -> Pairs { Pairs(raw: lanes_larger_of_pairs(raw, other.raw)) }
    /// 0 where `other` is the larger.
    @inline(__always) func excess(over other: Pairs) -> Pairs { Pairs(raw: lanes_subtract_pairs(raw, other.raw)) }

    /// The weighted sum of the two signed 16-bit numbers that each lane's bits hold.
    @inline(__always) func weighing(_ values: Lanes) -> Integers {
        Integers(raw: lanes_multiply_pairs(values.bits.raw, raw))
    }
}

extension Integers {
    /// The low 16 bits of both, and the high 16 bits of both. Those of `other` come second, in the high bits.
    @inline(__always) func pairs(with other: Integers) -> (low: Integers, high: Integers) {
        (self & Integers(0xFFFF) | other << 16, self >> 16 & Integers(0xFFFF) | other & Integers(0xFFFF_0000))
    }
}
