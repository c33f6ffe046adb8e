import BipackCore

/// Where stretches of a text lie in its box.
struct TextPlaces {
    /// By their offsets.
    let clusters: [TextCluster]

    /// The ink of a stretch, and the box of the letters in it. Nil if those have no glyph of their own, as the second of
    /// a ligature has none.
    func place(of range: Range<Int>, around letters: Range<Int>) -> (box: Rect, ink: Rect)? {
        let first = clusters.countOfLeading { $0.offset < range.lowerBound }
        let own = clusters[first..<clusters.countOfLeading { $0.offset < range.upperBound }]
        let box = Rect(joining: own.filter { letters.contains($0.offset) }.map(\.box))
        return box.map { ($0, own.reduce($0) { $0.union($1.ink) }) }
    }

    /// The stretch of the text on each line that has a letter.
    ///
    /// - Parameter letters: Those of the text.
    func lines(of letters: [Range<Int>]) -> [Range<Int>] {
        var lines: [Range<Int>] = []
        var previous: Int?
        for letter in letters {
            let line = clusters.prefix(clusters.countOfLeading { $0.offset < letter.upperBound }).last?.line
            lines.append(line == previous ? lines.popLast()?.joined(with: letter) ?? letter : letter)
            previous = line
        }
        return lines
    }
}

/// A piece of a text, and what its ink covers before it is moved.
struct PlacedPiece {
    var piece: TextAccents.Piece
    /// Nil if it is not drawn.
    var ink: Rect?

    func bounds(strokeWidth: Double) -> Rect? {
        guard let ink else { return nil }
        let padding = piece.background == nil ? 0 : TextAccents.backgroundPadding * ink.size.y
        let painted = ink.grown(by: Size(max(strokeWidth, padding), strokeWidth))
        return piece.transform.bounds(of: painted).grown(by: 3 * piece.blur)
    }
}

extension Highlight {
    /// None if it is only a colour.
    ///
    /// - Parameter words: In order.
    func pieces(for words: [Range<Int>], places: () -> TextPlaces) -> [PlacedPiece] {
        guard background != nil || scale != 1, !words.isEmpty else { return [] }
        let places = places()
        return words.compactMap { word in
            guard let (box, ink) = places.place(of: word, around: word) else { return nil }
            var piece = TextAccents.Piece(word)
            piece.background = background
            piece.transform = Transform(scale: Size(repeating: scale), move: (1 - scale) * box.center)
            piece.isInFront = scale > 1
            return PlacedPiece(piece: piece, ink: ink)
        }
    }
}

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
