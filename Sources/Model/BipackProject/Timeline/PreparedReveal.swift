import BipackCore

/// A `reveal` of one text, with its times in the project's seconds.
struct PreparedReveal: Sendable {
    private let units: [Range<Int>]
    private let start: Rational
    private let stagger: Rational
    private let duration: Rational
    private let easing: Easing
    private let from: Reveal.Pose
    /// In pixels.
    private let blur: Double

    init(
        _ reveal: Reveal, of block: TextBlock, in span: Range<Rational>, schedule: Schedule, canvas: Size,
        measurer: any TextMeasurer
    ) throws {
        units =
            switch reveal.unit {
            case .letter: block.text.letterRanges
            case .word: block.text.wordRanges
            case .line: TextPlaces(clusters: try measurer.clusters(of: block)).lines(of: block.text.letterRanges)
            }
        start = schedule.instant(reveal.start, in: span)
        stagger = reveal.stagger.seconds(at: schedule.rate, of: span.length)
        duration = reveal.duration.seconds(at: schedule.rate, of: span.length)
        easing = reveal.easing
        from = reveal.from
        blur = min(reveal.from.blur.pixels(of: canvas.min()), Limits.length)
    }

    /// When its last unit arrives.
    var end: Rational { start + Rational(max(0, units.count - 1)) * stagger + duration }

    /// The units that have not arrived. Nil once all have.
    func pieces(at time: Rational, places: () -> TextPlaces) -> [PlacedPiece]? {
        let elapsed = { (index: Int) in time - start - Rational(index) * stagger }
        guard let last = units.indices.last, elapsed(last) < duration else { return nil }
        let places = places()
        var pieces: [PlacedPiece] = []
        for index in units.indices where elapsed(index) < duration {
            // The blanks before it go with it, since they may be underlined.
            let first = index == 0 ? 0 : units[index - 1].upperBound
            guard elapsed(index) > 0 || (from.opacity > 0 && from.scale > 0) else {
                return pieces + [Self.hidden(first..<Int.max)]
            }
            let rest = elapsed(index) > 0 ? 1 - easing.share(at: (elapsed(index) / duration).double) : 1
            guard let place = places.place(of: first..<units[index].upperBound, around: units[index]) else { continue }
            pieces.append(piece(first..<units[index].upperBound, at: place, rest: rest))
        }
        return pieces
    }

    private static func hidden(_ range: Range<Int>) -> PlacedPiece {
        var piece = TextAccents.Piece(range)
        piece.opacity = 0
        return PlacedPiece(piece: piece)
    }

    /// - Parameter rest: The share of its way that it still has to go, which is negative in an overshoot.
    private func piece(_ range: Range<Int>, at place: (box: Rect, ink: Rect), rest: Double) -> PlacedPiece {
        let center = place.box.center
        let scale = max(0, 1.0.mixed(with: from.scale, share: rest))
        let moved = center + rest * from.offset.pixels(of: place.box.size)
        var piece = TextAccents.Piece(range)
        piece.transform =
            Transform(scale: Size(repeating: scale), degrees: rest * from.rotation, move: moved)
            * Transform(move: -center)
        piece.opacity = 1.0.mixed(with: from.opacity, share: rest).clamped(to: 0...1)
        piece.blur = max(0, rest * blur)
        return PlacedPiece(piece: piece, ink: place.ink)
    }
}
