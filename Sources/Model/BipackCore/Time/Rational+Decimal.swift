extension Rational {
    /// Reads a decimal number such as `0.1`, `-3` or `2.5e-3` exactly.
    ///
    /// Digits past the ninth decimal are rounded, and a size above 10¹⁸ counts as that, which is past every limit.
    package init?(decimal text: some StringProtocol) {
        let isNegative = text.hasPrefix("-")
        let parts = text.dropFirst(isNegative ? 1 : 0).split(omittingEmptySubsequences: false) { "eE".contains($0) }
        let halves = parts[0].split(separator: ".", omittingEmptySubsequences: false)
        let digits = Array(halves.joined())
        guard parts.count <= 2, halves.count <= 2, !digits.isEmpty, digits.allSatisfy({ $0.isASCII && $0.isNumber }),
            let exponent = parts.count == 2 ? Int32(parts[1]) : 0
        else { return nil }

        let significant = digits.drop { $0 == "0" }.compactMap(\.wholeNumberValue)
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
