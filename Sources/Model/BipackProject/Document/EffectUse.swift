import BipackCore
import BipackEffects

/// One effect on one layer.
package struct EffectUse: Hashable, Sendable {
    package var type: String
    package var path: String
    package var arguments: [String: Animated<Argument>] = [:]
    /// Those of its parameters that are masks, whose parts are animated one by one.
    package var masks: [String: AnimatedMask] = [:]
    package var custom = CustomUse()
    package var start = Moment.start
    package var duration: Time?
}

/// How a layer of a sequence takes over from the one before.
package struct TransitionUse: Hashable, Sendable {
    package static let usualDuration = Time.seconds(Rational(1, 2))

    package var type: String
    package var arguments: [String: Animated<Argument>] = [:]
    /// Nil is the usual one, or less beside a short layer.
    package var duration: Time?
    /// Whether it comes from its sequence's `defaults`.
    package var isInherited = false
    package var easing = Easing.linear
    var part: Part?
}
