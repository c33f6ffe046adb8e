/// Plain text and its style. Every length is in pixels, and every range counts the bytes of the text's UTF-8.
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
        /// In white, and without those that have a colour of their own, as emoji do.
        case letters
        /// The background, the stroke and the other letters.
        case rest
    }

    /// A stretch with a style of its own. What is nil is the block's.
    package struct Span: Hashable, Encodable, Sendable {
        package var range: Range<Int>
        package var color: Color?
        package var font: Font?
        package var fontSize: Double?
        package var weight: Int?
        package var isItalic: Bool?
        package var isUnderlined = false

        package init(_ range: Range<Int>) {
            self.range = range
        }
    }

    package static let regularWeight = 400

    package var text: String
    package var font = Font.family("sans-serif")
    package var fontSize: Double
    /// Nil is regular, or a font file's own weight.
    package var weight: Int?
    package var isItalic = false
    package var color = Color.white
    package var alignment = Alignment.center
    /// Of the whole box.
    package var maxWidth = Limits.length
    package var maxLines: Int?
    /// Where shrinking stops, and the text is shortened instead.
    package var minFontSize: Double?
    /// A factor on the font's own distance between lines.
    package var lineHeight = 1.0
    package var letterSpacing = 0.0
    /// Whether the spacing is animated. Letters then lie between pixels, so that they move smoothly.
    package var isSpacingAnimated = false
    package var strokeColor = Color.black
    /// How far the stroke reaches outside the letters.
    package var strokeWidth = 0.0
    package var background = Color.transparent
    package var padding = Size.zero
    /// In order, and apart.
    package var spans: [Span] = []
    package var accents = TextAccents()
    package var part = Part.whole

    package init(_ text: String, fontSize: Double) {
        self.text = text
        self.fontSize = fontSize
    }

    /// All that is named in it.
    package var fonts: [Font] { [font] + spans.compactMap(\.font) }

    /// Without what changes only how it is painted. Blocks that are equal so share one layout.
    package var asLaidOut: TextBlock {
        var block = self
        block.accents = TextAccents()
        block.part = .whole
        return block
    }
}

extension TextBlock.Font {
    /// Nil for a family.
    package var file: String? { if case .file(let path) = self { path } else { nil } }
}
