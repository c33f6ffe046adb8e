/// A number from 0 up to 1 that looks random, and is always the same for the same keys.
package func hashedRandom(_ first: Int, _ second: Int = 0, _ third: Int = 0) -> Double {
    Double(hashedBits(hashedBits(hashedBits(0, with: first), with: second), with: third) >> 11) / Double(1 << 53)
}

/// 64 bits that look random, by SplitMix64.
@inlinable
package func hashedBits(_ value: UInt64, with key: Int) -> UInt64 {
    var bits = (value ^ UInt64(truncatingIfNeeded: key)) &+ 0x9E37_79B9_7F4A_7C15
    bits = (bits ^ bits >> 30) &* 0xBF58_476D_1CE4_E5B9
    bits = (bits ^ bits >> 27) &* 0x94D0_49BB_1331_11EB
    return bits ^ bits >> 31
}
