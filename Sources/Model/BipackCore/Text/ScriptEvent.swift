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
    /// The size of the canvas that it lies over.
    package let canvas: PixelSize

    package init(file: String, milliseconds: Int, canvas: PixelSize) {
        self.file = file
        self.milliseconds = milliseconds
        self.canvas = canvas
    }
}
