/// How parts of a text are painted at one instant. None of it changes the shaping, or the place of any other letter.
package struct TextAccents: Hashable, Encodable, Sendable {
    /// Letters that move, fade or stand on a colour together. A ligature goes with its first letter.
    package struct Piece: Hashable, Encodable, Sendable {
        package var range: Range<Int>
        /// Within the text's box.
        package var transform = Transform.identity
        package var opacity = 1.0
        /// A Gaussian's standard deviation.
        package var blur = 0.0
        package var background: Color?
        /// Whether its stroke covers the other letters. Otherwise all strokes lie under all letters.
        package var isInFront = false

        package init(_ range: Range<Int>) {
            self.range = range
        }
    }

    /// Letters in another colour.
    package struct Tint: Hashable, Encodable, Sendable {
        package let range: Range<Int>
        package let color: Color

        package init(_ color: Color, in range: Range<Int>) {
            self.range = range
            self.color = color
        }
    }

    /// How far a piece's background reaches to each side of its letters, as a share of their height.
    package static let backgroundPadding = 0.12

    /// In order, and apart.
    package var pieces: [Piece] = []
    package var tint: Tint?
    /// What the picture covers, from the corner of the text's box. Nil is that box.
    package var extent: Rect?

    package init() {}
}
