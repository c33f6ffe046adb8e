import BipackCore

/// How the letters of a text or of subtitles look.
package struct TextStyle: Hashable, Sendable {
    /// A family, or a file.
    package var font = "sans-serif"
    package var fontSize = Length.share(0.05)
    package var weight: Int?
    package var isItalic = false
    package var color = AnimatedPaint.white
    package var alignment = TextBlock.Alignment.center
    package var maxWidth = Length.share(0.9)
    package var maxLines: Int?
    package var lineHeight = 1.0
    package var stroke: Stroke?
    package var background = Color.transparent
    package var padding = LengthPair.zero
}

package struct Stroke: Hashable, Sendable {
    package var color = Color.black
    /// Nil suits the size of the font.
    package var width: Length?
}
