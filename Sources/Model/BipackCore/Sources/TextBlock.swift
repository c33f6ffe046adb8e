/// Plain text and its style, with every length in pixels.
package struct TextBlock: Hashable, Encodable, Sendable {
    package enum Font: Hashable, Encodable, Sendable {
        case family(String)
        case file(String)
    }

    package enum Alignment: String, CaseIterable, Encodable, Sendable {
        case left, center, right
    }

    /// Letters that are filled with a gradient, or with a colour that changes, are drawn apart from the rest.
    package enum Part: Hashable, Encodable, Sendable {
        case whole
        /// In white, and without coloured emoji.
        case letters
        /// The background, the stroke and coloured emoji.
        case rest
    }

    package static let regularWeight = 400

    package var text: String
    package var font = Font.family("sans-serif")
    package var fontSize: Double
    /// Nil is regular, or a font file's own weight.
    package var weight: Int?
    package var isItalic = false
    package var color = Color(hex: 0xFFFFFF)
    package var alignment = Alignment.center
    /// Of the whole box.
    package var maxWidth = Limits.length
    package var maxLines: Int?
    /// A factor on the font's own distance between lines.
    package var lineHeight = 1.0
    package var strokeColor = Color.black
    /// How far the stroke reaches outside the letters.
    package var strokeWidth = 0.0
    package var background = Color.transparent
    package var padding = Size.zero
    package var part = Part.whole

    package init(_ text: String, fontSize: Double) {
        self.text = text
        self.fontSize = fontSize
    }
}
