import BipackCore
import BipackPlan

/// The keys that decide how a layer looks and where it is, in the order in which they are applied.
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
