// Logarithms and powers, to about the precision of a float.

/// The value must be above 0, and finite.
@inline(__always)
func log2(_ value: Lanes) -> Lanes {
    // The value is split into a power of 2 and a mantissa between √½ and √2, whose bits these are.
    let shifted = value.bits + Integers(-0x3F35_04F3)
    let mantissa = ((shifted & Integers(0x7F_FFFF)) + Integers(0x3F35_04F3)).asBits
    // The series of 2 × atanh(t) ÷ ln 2.
    let t = (mantissa - 1) / (mantissa + 1)
    let square = t * t
    return (shifted >> 23).values + t
        * (((0.41219858 * square + 0.57707802) * square + 0.96179669) * square + 2.88539008)
}

@inline(__always)
func exp2(_ exponent: Lanes) -> Lanes {
    let held = clamp(exponent, -126, 126)
    let biased = (held + 127.5).truncated
    // Taylor's series of what is left, which is between −½ and ½.
    let rest = held - (biased.values - 127)
    let high = (0.00015403530 * rest + 0.0013333558) * rest + 0.0096181291
    let low = ((high * rest + 0.055504109) * rest + 0.24022651) * rest + 0.69314718
    return (low * rest + 1) * (biased << 23).asBits
}

/// A base that is next to nothing, or below it, gives 0.
@inline(__always)
func raised(_ base: Lanes, to exponent: Float) -> Lanes {
    (base > 1e-12).choose(exp2(Lanes(exponent) * log2(larger(base, 1e-12))), else: 0)
}
