import BipackCore
import BipackPlan

extension Layer {
    package struct Shape: Hashable, Sendable {
        enum Kind: String, CaseIterable, Sendable {
            case rectangle, ellipse, line, path
        }

        struct Stroke: Hashable, Sendable {
            var color = AnimatedPaint.white
            var width = Animated.constant(Length.pixels(4))
            var dash: LengthPair?
            var cap = PathStroke.Cap.butt
            var arrow = PathStroke.Arrow.none
        }

        struct Trim: Hashable, Sendable {
            var start = Animated.constant(0.0)
            var end = Animated.constant(1.0)
        }

        var kind = Kind.rectangle
        var points: [Animated<LengthPair>]?
        var path: Path?
        var statedFill: AnimatedPaint?
        var statedStroke: Stroke?
        var trim = Trim()
        var appearance = Appearance(position: .asDrawn)

        var stroke: Stroke? { statedStroke ?? (kind == .line ? Stroke() : nil) }
        var fill: AnimatedPaint? { statedFill ?? (stroke == nil ? .white : nil) }
        /// Whether its outline has coordinates of its own, and is not made to fill its `size`.
        var hasCoordinates: Bool { kind == .line || kind == .path }
    }
}
