import BipackCore

/// Stretches of time that are cut out, and where that moves what is left.
struct RemovedRanges {
    /// In order, and apart.
    let ranges: [Range<Rational>]
    /// The seconds that all the ranges before each have.
    private var totals: [Rational] = [0]

    /// They may be in any order, and may overlap.
    init(_ given: [Range<Rational>]) {
        var apart: [Range<Rational>] = []
        for range in given.filter({ !$0.isEmpty }).sorted(by: { $0.lowerBound < $1.lowerBound }) {
            let touched = apart.last.flatMap { $0.upperBound >= range.lowerBound ? apart.popLast() : nil }
            apart.append(touched?.joined(with: range) ?? range)
        }
        ranges = apart
        for range in apart {
            totals.append(totals[totals.count - 1] + range.length)
        }
    }

    /// How many have ended by a time.
    func count(before time: Rational) -> Int { ranges.countOfLeading { $0.upperBound <= time } }

    /// An instant inside a range goes to the cut.
    func moved(_ time: Rational) -> Rational {
        let passed = count(before: time)
        let next = passed < ranges.count ? ranges[passed].lowerBound : time
        return min(time, next) - totals[passed]
    }

    func moved(_ span: Range<Rational>) -> Range<Rational> { moved(span.lowerBound)..<moved(span.upperBound) }

    func within(_ span: Range<Rational>) -> RemovedRanges {
        let touching = ranges[count(before: span.lowerBound)...].prefix { $0.lowerBound < span.upperBound }
        return RemovedRanges(touching.map { $0.clamped(to: span) })
    }

    /// What is left of a span.
    func kept(of span: Range<Rational>) -> [Range<Rational>] {
        let holes = within(span).ranges
        let starts = [span.lowerBound] + holes.map(\.upperBound)
        let ends = holes.map(\.lowerBound) + [span.upperBound]
        return zip(starts, ends).map { $0..<$1 }.filter { !$0.isEmpty }
    }
}
