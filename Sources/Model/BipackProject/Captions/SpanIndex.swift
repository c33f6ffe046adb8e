import BipackCore

/// Things that last for a time, kept so that those of one stretch are quick to find.
struct SpanIndex<Element> {
    /// By their starts.
    private let entries: [(element: Element, span: Range<Rational>)]
    /// For each entry, the latest end among it and those before it.
    private var latestEnds: [Rational] = []

    init(_ elements: [Element], span: (Element) -> Range<Rational>) {
        entries = elements.map { ($0, span($0)) }.sorted { $0.1.lowerBound < $1.1.lowerBound }
        for entry in entries {
            latestEnds.append(max(latestEnds.last ?? entry.span.upperBound, entry.span.upperBound))
        }
    }

    /// Those that last into a stretch, by their starts.
    func elements(in span: Range<Rational>) -> [Element] {
        let first = latestEnds.countOfLeading { $0 <= span.lowerBound }
        return entries[first...].prefix { $0.span.lowerBound < span.upperBound }
            .filter { $0.span.upperBound > span.lowerBound }.map(\.element)
    }
}

extension SpanIndex: Sendable where Element: Sendable {}
