extension Rational {
    /// Reads a decimal number such as `0.1`, `-3` or `2.5e-3` exactly.
    ///
    /// Digits past the ninth decimal are rounded, and a size above 10¹⁸ counts as that, which is past every limit.
    package init?(decimal text: some StringProtocol) { self.init(decimalBytes: Array(text.utf8)) }

    private init?(decimalBytes text: [UInt8]) {
        let zero = UInt8(ascii: "0")
        let isNegative = text.first == UInt8(ascii: "-")
        let parts = text.dropFirst(isNegative ? 1 : 0).split(
            omittingEmptySubsequences: false, whereSeparator: "eE".utf8.contains)
        let halves = parts[0].split(separator: UInt8(ascii: "."), omittingEmptySubsequences: false)
        let digits = Array(halves.joined())
        guard parts.count <= 2, halves.count <= 2, !digits.isEmpty, digits.allSatisfy((zero...zero + 9).contains),
            let exponent = parts.count == 2 ? Int32(String(decoding: parts[1], as: UTF8.self)) : 0
        else { return nil }

        let significant = digits.drop { $0 == zero }.map { Int($0 - zero) }
        let wholeDigits = halves[0].count - (digits.count - significant.count) + Int(exponent)
        let billionths = Self.billionths(significant, wholeDigits: wholeDigits)
        self.init(wide: isNegative ? -billionths : billionths, over: 1_000_000_000)
    }

    private static func billionths(_ digits: [Int], wholeDigits: Int) -> Int128 {
        let kept = wholeDigits + 9
        guard !digits.isEmpty, kept >= 0 else { return 0 }
        guard wholeDigits <= 18 else { return 1_000_000_000_000_000_000_000_000_000 }
        let digit = { (place: Int) in place < digits.count ? Int128(digits[place]) : 0 }
        return (0..<kept).reduce(0) { 10 * $0 + digit($1) } + (digit(kept) >= 5 ? 1 : 0)
    }
}
