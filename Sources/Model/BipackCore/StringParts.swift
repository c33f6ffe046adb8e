extension StringProtocol {
    @inlinable
    package var trimmed: SubSequence {
        let rest = drop(while: \.isWhitespace)
        return rest.dropLast(rest.reversed().prefix(while: \.isWhitespace).count)
    }
}

extension String {
    /// The lines, however they end.
    package var lines: [Substring] {
        split(omittingEmptySubsequences: false) { $0 == "\n" || $0 == "\r\n" || $0 == "\r" }
    }
}
