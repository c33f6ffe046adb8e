extension Comparable {
    @inlinable
    package func clamped(to range: ClosedRange<Self>) -> Self { min(max(self, range.lowerBound), range.upperBound) }
}

extension Array {
    /// The number of leading elements that pass a test, by binary search. All that pass must come before all that fail.
    @inlinable
    package func countOfLeading(where test: (Element) -> Bool) -> Int {
        var low = 0
        var high = count
        while low < high {
            let middle = (low + high) / 2
            if test(self[middle]) {
                low = middle + 1
            } else {
                high = middle
            }
        }
        return low
    }
}

extension Double {
    /// The number for people to read: at most three decimals, and no `.0`.
    package var short: String {
        let rounded = abs(self) < 1e12 ? (self * 1000).rounded() / 1000 : self
        return Int(exactly: rounded).map(String.init) ?? "\(rounded)"
    }
}

extension Int64 {
    /// Low byte first.
    package var bytes: [UInt8] { withUnsafeBytes(of: littleEndian, Array.init) }

    package init(bytes: some BidirectionalCollection<UInt8>) {
        self = bytes.reversed().reduce(0) { $0 << 8 | Int64($1) }
    }
}

extension Int {
    /// The unsigned number in some bytes, high byte first. Only the low 64 bits of a longer one are kept.
    @inlinable package init(bigEndian bytes: some Sequence<UInt8>) {
        self = bytes.reduce(0) { $0 << 8 | Int($1) }
    }
}

extension Range where Bound: AdditiveArithmetic {
    package func shifted(by amount: Bound) -> Range { lowerBound + amount..<upperBound + amount }
}

extension Range {
    /// The smallest that holds both.
    package func joined(with other: Range) -> Range {
        Swift.min(lowerBound, other.lowerBound)..<Swift.max(upperBound, other.upperBound)
    }
}
