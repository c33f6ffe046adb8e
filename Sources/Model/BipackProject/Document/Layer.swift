import BipackCore
import BipackEffects
import BipackPlan

/// One layer of a project. Which keys each kind has is in `Layer+Format.swift`.
package struct Layer: Hashable, Sendable {
    package enum Kind: String, CaseIterable, Sendable {
        case video, image, audio, color, text, subtitles, adjustment, group, sequence, custom
    }

    package var kind: Kind
    /// Where it stands in its file, such as `layers[2]`.
    package var path: String
    package var id: String?
    package var isEnabled = true

    package var start = Moment.start
    package var duration: Extent?
    package var end: Moment?
    package var fadeIn = Time.zero
    package var fadeOut = Time.zero
    package var transition: TransitionUse?

    package var src = ""
    package var sourceStart = Time.zero
    package var sourceEnd: Time?
    package var speed: Rational = 1
    /// Nil is yes for an image, and no for the others.
    package var loops: Bool?
    package var color = Animated.constant(Color.black)
    package var text = TextStyle()
    package var custom = CustomUse()
    package var layers: [Layer] = []
    package var canvas: LengthPair?

    package var picture = Appearance()

    package var volume = Animated.constant(1.0)
    package var duck: MixPlan.Duck?

    init(kind: Kind, path: String) {
        self.kind = kind
        self.path = path
        guard kind == .subtitles else { return }
        text.stroke = Stroke()
        picture.position = .aligned([0.5, 1])
        picture.margin = LengthPair(undirected: .share(0.05))
    }
}

/// All that a layer's picture goes through, in that order.
package struct Appearance: Hashable, Sendable {
    package var matte: MatteSource?
    package var mask: MaskShape?
    package var crop = Crop()
    package var flip: Flip?
    package var size: Box?
    package var fit: Fit?
    package var zoom = Animated.constant(1.0)
    package var focus = Animated.constant(Point(0.5, 0.5))
    package var cornerRadius = Animated.constant(Length.zero)
    package var effects: [EffectUse] = []
    package var anchor = Point(0.5, 0.5)
    package var scale = Animated.constant(Size.one)
    package var rotation = Animated.constant(0.0)
    package var position = Position.aligned(Point(0.5, 0.5))
    package var margin = LengthPair.zero
    package var offset = Animated.constant(LengthPair.zero)
    package var opacity = Animated.constant(1.0)
    package var blendMode = BlendMode.normal
}

package struct MatteSource: Hashable, Sendable {
    package var src = ""
    package var channel = Matte.Channel.luma
    package var isInverted = false
    package var isPremultiplied = false
}

package struct TextStyle: Hashable, Sendable {
    package var words = ""
    /// A family, or a file.
    package var font = "sans-serif"
    package var fontSize = Length.share(0.05)
    package var weight: Int?
    package var isItalic = false
    package var color = Color(hex: 0xFFFFFF)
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

/// One effect on one layer.
package struct EffectUse: Hashable, Sendable {
    package var type: String
    package var path: String
    package var arguments: [String: Animated<Argument>] = [:]
    package var custom = CustomUse()
    package var start = Moment.start
    package var duration: Time?
}

/// How a layer of a sequence takes over from the one before.
package struct TransitionUse: Hashable, Sendable {
    package var type: String
    package var arguments: [String: Animated<Argument>] = [:]
    package var duration = Time.seconds(Rational(1, 2))
    package var easing = Easing.linear
}
