import BipackCore

extension MixPlan {
    /// The one stretch of one file that is all the sound of a span, from its start on and with nothing done to it.
    /// Tracks that go on from one another, as the halves of a split clip do, count as one.
    ///
    /// - Returns: The file, the number of its track, and its own seconds.
    package func untouchedSound(in span: Range<Rational>) -> (file: String, number: Int, times: Range<Rational>)? {
        let heard = tracks.filter { $0.span.overlaps(span) && !$0.isMuted }.sorted {
            $0.span.lowerBound < $1.span.lowerBound
        }
        guard let first = heard.first, let last = heard.last, first.span.lowerBound <= span.lowerBound,
            heard.allSatisfy({ $0.isUntouched && $0.sourceOffset == first.sourceOffset }),
            heard.allSatisfy({ $0.file == first.file && $0.number == first.number }),
            zip(heard, heard.dropFirst()).allSatisfy({ $0.span.upperBound == $1.span.lowerBound })
        else { return nil }
        let end = min(span.upperBound, last.span.upperBound)
        return (first.file, first.number, span.lowerBound + first.sourceOffset..<end + first.sourceOffset)
    }
}

extension MixPlan.Track {
    fileprivate var isMuted: Bool { gains.contains(where: \.isAlwaysZero) }

    /// What is added to the project's time to give the file's.
    fileprivate var sourceOffset: Rational { timeMap.sourceStart - span.lowerBound }

    /// It is compared with a new track, so that any field that tracks gain counts as a change. The fades of 3 ms that
    /// take the click out of a cut do not count.
    fileprivate var isUntouched: Bool {
        var plain = MixPlan.Track(file: file, span: span)
        plain.timeMap = TimeMap(sourceStart: timeMap.sourceStart, sourceEnd: timeMap.sourceEnd)
        plain.gains = gains.filter { $0.isConstant && $0.value(at: 0) == 1 }
        plain.number = number
        plain.ids = ids
        plain.softensStart = softensStart
        plain.softensEnd = softensEnd
        return self == plain
    }
}
