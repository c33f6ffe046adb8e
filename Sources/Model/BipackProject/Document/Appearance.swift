import BipackCore
import BipackPlan

/// The keys that decide how a layer looks and where it is, in the order in which they are applied.
package struct Appearance: Hashable, Sendable {
    package var matte: MatteSource?
    package var mask: AnimatedMask?
    package var crop = AnimatedCrop()
    package var flip: Flip?
    package var size: Animated<Box>?
    package var fit: Fit?
    /// Nil is that of its group.
    package var backdrop: Backdrop?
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
    package var corners: AnimatedCorners?
    /// The shutter's angle. Nil is the project's.
    package var motionBlur: Double?
    package var layerMatte: MatteLayer?
    package var lightWrap: AnimatedLightWrap?
    package var opacity = Animated.constant(1.0)
    package var blendMode = BlendMode.normal
}

package struct MatteSource: Hashable, Sendable {
    package var src = ""
    package var channel = Matte.Channel.luma
    package var isInverted = false
    package var isPremultiplied = false
}

/// A layer of the same parent that serves as a matte.
package struct MatteLayer: Hashable, Sendable {
    let id: String
    let channel: Matte.Channel
    let isInverted: Bool
}

/// What shows where a picture does not fill its box.
package enum Backdrop: String, CaseIterable, Sendable {
    case none, blur
}

package struct AnimatedCrop: Hashable, Sendable {
    var left = Animated.constant(Length.zero)
    var top = Animated.constant(Length.zero)
    var right = Animated.constant(Length.zero)
    var bottom = Animated.constant(Length.zero)
}

/// A polygon, an ellipse or a path.
package struct AnimatedMask: Hashable, Sendable {
    var points: [Animated<LengthPair>]?
    var center = Animated.constant(LengthPair.middle)
    var radius: Animated<LengthPair>?
    var path: Path?
    var feather = Animated.constant(Length.zero)
    var isInverted = false
}

package struct AnimatedLightWrap: Hashable, Sendable {
    var amount = Animated.constant(0.5)
    /// On the canvas.
    var radius = Animated.constant(Length.share(0.01))
}

package struct AnimatedCorners: Hashable, Sendable {
    static let names = ["topLeft", "topRight", "bottomRight", "bottomLeft"]

    /// In the order of the names.
    let points: [Animated<LengthPair>]
}
