import BipackCore
import BipackPlan

/// A colour or a gradient, as it was written.
package enum AnimatedPaint: Hashable, Sendable {
    package struct Stop: Hashable, Sendable {
        /// Nil is evenly spaced between its neighbours.
        var place: Animated<Double>?
        var color = Animated.constant(Color.black)
    }

    package struct AnimatedGradient: Hashable, Sendable {
        var kind = Gradient.Kind.linear
        var stops: [Stop] = []
        var angle = Animated.constant(180.0)
        var center = Animated.constant(LengthPair.middle)
    }

    case color(Animated<Color>)
    case gradient(AnimatedGradient)

    static let white = AnimatedPaint.color(.constant(.white))

    /// Nil for a gradient, or a colour that changes.
    var plainColor: Color? { if case .color(let color) = self { color.constant } else { nil } }

    var isOpaque: Bool {
        switch self {
        case .color(let color): color.values.allSatisfy(\.isOpaque)
        case .gradient(let gradient): gradient.stops.flatMap(\.color.values).allSatisfy(\.isOpaque)
        }
    }
}
