/// An exact fraction: a time in seconds, or a rate.
///
/// Arithmetic never traps. A result that does not fit 64 bits, which takes a time base that no real file has,
/// is rounded to one that does.
package struct Rational: Hashable, Encodable, Sendable {
    package let numerator: Int
    /// Above zero, and without a factor in common with the numerator.
    package let denominator: Int

    package init(_ numerator: Int, _ denominator: Int = 1) {
        self.init(wide: Int128(numerator), over: Int128(denominator))
    }

    init(wide numerator: Int128, over denominator: Int128) {
        precondition(denominator != 0, "a fraction needs a denominator")
        var top = numerator.magnitude
        var bottom = denominator.magnitude
        let excessBits = 65 - max(top, bottom).leadingZeroBitCount
        if excessBits > 0 {
            (top, bottom) = Self.narrowed(top, bottom)
        }
        let common = greatestCommonDivisor(Int(top), Int(bottom))
        self.numerator = ((numerator < 0) == (denominator < 0) ? 1 : -1) * (Int(top) / common)
        self.denominator = Int(bottom) / common
    }

    private init(reduced numerator: Int, over denominator: Int) {
        self.numerator = numerator
        self.denominator = denominator
    }

    private static func narrowed(_ top: UInt128, _ bottom: UInt128) -> (UInt128, UInt128) {
        let common = greatestCommonDivisor(top, bottom)
        let top = top / common
        let bottom = bottom / common
        let excessBits = max(0, 65 - max(top, bottom).leadingZeroBitCount)
        return (top >> excessBits, max(1, bottom >> excessBits))
    }

    package var double: Double { Double(numerator) / Double(denominator) }
    package var magnitude: Rational { Rational(reduced: abs(numerator), over: denominator) }

    package var floor: Int { numerator / denominator - (numerator % denominator < 0 ? 1 : 0) }
    package var ceiling: Int { numerator / denominator + (numerator % denominator > 0 ? 1 : 0) }
    /// The nearest whole number; halves go up.
    package var rounded: Int { (self + Rational(1, 2)).floor }

    package static func + (a: Rational, b: Rational) -> Rational {
        guard a.numerator != 0, b.numerator != 0 else { return a.numerator == 0 ? b : a }
        return Rational(
            wide: product(a.numerator, b.denominator) + product(b.numerator, a.denominator),
            over: product(a.denominator, b.denominator))
    }

    package static prefix func - (a: Rational) -> Rational { Rational(reduced: -a.numerator, over: a.denominator) }
    package static func - (a: Rational, b: Rational) -> Rational { a + -b }

    package static func * (a: Rational, b: Rational) -> Rational {
        Rational(wide: product(a.numerator, b.numerator), over: product(a.denominator, b.denominator))
    }

    package static func / (a: Rational, b: Rational) -> Rational {
        Rational(wide: product(a.numerator, b.denominator), over: product(a.denominator, b.numerator))
    }

    private static func product(_ a: Int, _ b: Int) -> Int128 { Int128(a) * Int128(b) }
}

extension Rational: AdditiveArithmetic, Comparable, ExpressibleByIntegerLiteral, CustomStringConvertible {
    package static func < (a: Rational, b: Rational) -> Bool {
        product(a.numerator, b.denominator) < product(b.numerator, a.denominator)
    }

    package init(integerLiteral value: Int) { self.init(reduced: value, over: 1) }

    package var description: String { denominator == 1 ? "\(numerator)" : "\(numerator)/\(denominator)" }
}

package func greatestCommonDivisor<Number: BinaryInteger>(_ a: Number, _ b: Number) -> Number {
    var a = a
    var b = b
    while b != 0 {
        let remainder = a % b
        a = b
        b = remainder
    }
    return a
}
