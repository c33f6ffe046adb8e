import Glibc

/// The C library's mathematics, so that the code which needs it does not see the rest of that library.
extension Double {
    package static func sin(_ radians: Double) -> Double { Glibc.sin(radians) }
    package static func cos(_ radians: Double) -> Double { Glibc.cos(radians) }
    package static func atan2(_ y: Double, _ x: Double) -> Double { Glibc.atan2(y, x) }
    package static func pow(_ base: Double, _ exponent: Double) -> Double { Glibc.pow(base, exponent) }
    package static func exp(_ exponent: Double) -> Double { Glibc.exp(exponent) }
    package static func exp2(_ exponent: Double) -> Double { Glibc.exp2(exponent) }
    package static func log(_ value: Double) -> Double { Glibc.log(value) }
    package static func log2(_ value: Double) -> Double { Glibc.log2(value) }
    package static func log10(_ value: Double) -> Double { Glibc.log10(value) }
}
