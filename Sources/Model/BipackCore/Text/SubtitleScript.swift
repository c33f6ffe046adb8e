/// One line of dialogue of an ASS or SSA script.
package struct ScriptEvent: Hashable, Sendable {
    package let milliseconds: Range<Int>
    /// With its overrides in braces.
    package let text: String
    /// Whether it may look different from one instant to the next.
    package let isAnimated: Bool

    package init(milliseconds: Range<Int>, text: String, isAnimated: Bool) {
        self.milliseconds = milliseconds
        self.text = text
        self.isAnimated = isAnimated
    }

    /// In seconds.
    package var span: Range<Rational> {
        Rational(milliseconds.lowerBound, 1000)..<Rational(milliseconds.upperBound, 1000)
    }
}

/// What an ASS or SSA script shows at one instant.
package struct ScriptFrame: Hashable, Encodable, Sendable {
    package let file: String
    package let milliseconds: Int
    /// The size of the canvas that it lies over, and the pixels that this is drawn with.
    package let canvas: PixelSize
    package let pixels: PixelSize

    package init(file: String, milliseconds: Int, canvas: PixelSize, pixels: PixelSize) {
        self.file = file
        self.milliseconds = milliseconds
        self.canvas = canvas
        self.pixels = pixels
    }
}

/// An ASS or SSA file that has been read.
package struct SubtitleScript: Sendable {
    package let events: [ScriptEvent]
    /// The families of the styles that it uses, unless it embeds fonts.
    package let fonts: [String]
    /// The pixels that a frame's picture has, whose edges are transparent. Nil if it shows nothing.
    package let area: @Sendable (ScriptFrame) -> PixelRect?

    package init(events: [ScriptEvent], fonts: [String], area: @escaping @Sendable (ScriptFrame) -> PixelRect?) {
        self.events = events
        self.fonts = fonts
        self.area = area
    }
}
