/// What a text turns out to be once it is laid out.
package struct TextMetrics: Hashable, Sendable {
    /// Of the box that holds all of its ink, in an even number of pixels.
    package let size: Size
    /// After any shrinking.
    package let fontSize: Double
    /// Whether it did not fit at its least size, and ends in an ellipsis.
    package let isShortened: Bool

    package init(size: Size, fontSize: Double, isShortened: Bool = false) {
        self.size = size
        self.fontSize = fontSize
        self.isShortened = isShortened
    }
}

/// The glyphs that one or a few letters were shaped into, within their text's box.
package struct TextCluster: Hashable, Sendable {
    /// Of its first letter in the text, in bytes.
    package let offset: Int
    package let line: Int
    /// Its advance, and its font's height.
    package let box: Rect
    /// That and all of its ink, without the stroke.
    package let ink: Rect

    package init(offset: Int, line: Int, box: Rect, ink: Rect) {
        self.offset = offset
        self.line = line
        self.box = box
        self.ink = ink
    }
}

/// Lays text out. A timeline keeps one, so that a caption is measured only when it is shown.
package protocol TextMeasurer: Sendable {
    /// It throws only for a font that cannot be loaded, and never once that font has been.
    func metrics(of block: TextBlock) throws -> TextMetrics
    /// By their offsets.
    func clusters(of block: TextBlock) throws -> [TextCluster]
}
