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
    package var minFontSize: Length?
    package var lineHeight = 1.0
    package var letterSpacing = Animated.constant(Length.zero)
    package var stroke: Stroke?
    package var background = Color.transparent
    package var padding = LengthPair.zero
    var reveal: Reveal?
}

package struct Stroke: Hashable, Sendable {
    package var color = Color.black
    /// Nil suits the size of the font.
    package var width: Length?
}

/// A stretch of a text. What is nil is as in the layer's style.
struct TextSpan: Hashable, Sendable {
    var text = ""
    var color: Color?
    var font: String?
    var fontSize: Length?
    var weight: Int?
    var isItalic: Bool?
    var isUnderlined = false
}

/// How the letters, words or lines of a text come in, one after another.
struct Reveal: Hashable, Sendable {
    enum Unit: String, CaseIterable, Sendable {
        case letter, word, line
    }

    /// How a unit waits. The defaults change nothing.
    struct Pose: Hashable, Sendable {
        var opacity = 1.0
        /// A percentage is of the unit itself.
        var offset = LengthPair.zero
        var scale = 1.0
        var rotation = 0.0
        var blur = Length.zero
    }

    var unit = Unit.word
    var start = Moment.start
    var stagger = Time.seconds(Rational(8, 100))
    var duration = Time.seconds(Rational(3, 10))
    var easing = Easing.easeOut
    var from = Pose(opacity: 0)
}

/// How the word that is being spoken stands out.
struct Highlight: Hashable, Sendable {
    static let usualColor = Color(hex: 0xFFE033)

    var statedColor: Color?
    var background: Color?
    var scale = 1.0
    /// Whether the words before it on its page stay so.
    var keeps = false

    /// With nothing else to set it apart, the word is yellow.
    var color: Color? { statedColor ?? (background == nil && scale == 1 ? Self.usualColor : nil) }
}
