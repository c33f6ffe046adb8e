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
