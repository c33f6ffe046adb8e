/// The weights of one filter as whole numbers of 16 bits, two to a lane.
struct WholeWeights {
    /// What a weight of 1 becomes.
    @inline(__always) static var one: Float { 16384 }
    /// Rounding can cost each tap 1/128 of an 8-bit level, so a longer filter is better left to floats.
    @inline(__always) static var most: Int { 32 }

    private var pairs = InlineArray<16, Int32>(repeating: 0)

    @inline(__always) init() {}

    /// Rounds the running total rather than each weight, so that they keep their sum and a flat picture stays flat.
    @inline(__always) mutating func set(_ weights: UnsafePointer<Float>, count: Int) {
        var total: Float = 0
        var given: Int32 = 0
        @inline(__always) func whole(_ tap: Int) -> Int32 {
            total += tap < count ? weights[tap] * Self.one : 0
            let share = Int32(total + (total < 0 ? -0.5 : 0.5)) - given
            given += share
            return share
        }
        for pair in 0..<(count + 1) / 2 {
            let low = whole(2 * pair)
            let high = whole(2 * pair + 1)
            pairs[pair] = low & 0xFFFF | high << 16
        }
    }

    /// Those of two taps in every lane, the first in the low bits. After an odd number of taps comes a zero.
    ///
    /// Reading is marked as mutating, or the compiler would copy the whole array for each element.
    subscript(pair pair: Int) -> Integers { @inline(__always) mutating get { Integers(Int(pairs[pair])) } }

    subscript(tap: Int) -> Lanes {
        @inline(__always) mutating get { ((self[pair: tap / 2] << (tap & 1 == 0 ? 16 : 0)) >> 16).values }
    }
}
