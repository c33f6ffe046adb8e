import BipackCore

/// When a layer plays, and what its times count in. All are in the project's seconds, and only a `part` makes them differ.
struct LayerSpans: Equatable {
    /// From its start to its end, or to its parent's. It may be empty.
    let span: Range<Rational>
    /// What its keyframes and effects count in: the span of the whole that it is a part of.
    let own: Range<Rational>
    /// What the groups around it show of its span.
    let shown: Range<Rational>
    /// When it would play if its parent did not end.
    let uncut: Range<Rational>
    /// Until then it overlaps the layer before it in a sequence.
    let overlapEnd: Rational
    /// Of the whole transition in that overlap. Nil for a cut.
    let transition: Range<Rational>?

    /// What the layers inside it count in, and are cut to.
    var inside: Range<Rational> { own.lowerBound..<max(own.upperBound, span.upperBound) }
    /// Its whole, and whatever it has been lengthened by.
    var reach: Range<Rational> { own.joined(with: span) }
    /// Whether it is in a part of a group that leaves it out.
    var isCutAway: Bool { shown.isEmpty && !span.isEmpty }
}

extension LayerSpans {
    /// The same, but a layer that starts after its parent's end stays there, and is not pushed back to that end.
    var whereWritten: LayerSpans {
        let shift = uncut.lowerBound - span.lowerBound
        guard shift != 0 else { return self }
        return LayerSpans(
            span: span.shifted(by: shift), own: own.shifted(by: shift), shown: shown, uncut: uncut,
            overlapEnd: overlapEnd + shift, transition: transition?.shifted(by: shift))
    }

    init(ofProject span: Range<Rational>) {
        self.init(span: span, own: span, shown: span, uncut: span, overlapEnd: 0, transition: nil)
    }
}
