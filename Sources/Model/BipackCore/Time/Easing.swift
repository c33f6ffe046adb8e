/// How a change is spread over its time.
package enum Easing: Hashable, Encodable, Sendable {
    case linear
    /// Nothing happens until the end.
    case hold
    /// CSS's `cubic-bezier`. Both x are from 0 to 1.
    case bezier(Point, Point)
    /// Overshoots by a fifth, and swings out.
    case spring
    /// Falls onto its end value, and bounces off it three times.
    case bounce

    package static let easeOut = Easing.bezier([0, 0], [0.58, 1])

    package static let named: [(name: String, easing: Easing)] = [
        ("linear", .linear), ("hold", .hold), ("ease", .bezier([0.25, 0.1], [0.25, 1])),
        ("easeIn", .bezier([0.42, 0], [1, 1])), ("easeOut", .easeOut),
        ("easeInOut", .bezier([0.42, 0], [0.58, 1])), ("backOut", .bezier([0.34, 1.56], [0.64, 1])),
        ("backIn", .bezier([0.36, 0], [0.66, -0.56])), ("spring", .spring), ("bounce", .bounce),
    ]

    /// How much of the change has happened after a share of the time, from 0 up to 1.
    package func share(at time: Double) -> Double {
        guard time > 0 else { return 0 }
        return switch self {
        case .linear: time
        case .hold: 0
        case .bezier(let first, let second): Self.bezier(first, second, at: time)
        case .spring: Self.spring(at: time)
        case .bounce: Self.bounce(at: time)
        }
    }

    /// A damped oscillation that starts at rest. The last term takes away the little swing that is left at the end.
    private static func spring(at time: Double) -> Double {
        let damping = 6.5
        let frequency = 4 * Double.pi
        let swing = Double.cos(frequency * time) + damping / frequency * Double.sin(frequency * time)
        return 1 - Double.exp(-damping * time) * swing + time * Double.exp(-damping)
    }

    /// Parabolas. Each bounce takes half the time of the one before, and so reaches a quarter of its height.
    private static func bounce(at time: Double) -> Double {
        // The fall takes 1, and the bounces 1, ½ and ¼.
        let elapsed = 2.75 * time
        var peak = 0.0
        var halfLength = 1.0
        while elapsed > peak + halfLength, halfLength > 0.125 {
            peak += 1.5 * halfLength
            halfLength /= 2
        }
        return 1 - halfLength * halfLength + (elapsed - peak) * (elapsed - peak)
    }

    private static func bezier(_ first: Point, _ second: Point, at time: Double) -> Double {
        func point(_ t: Double) -> Point {
            let weights = (first: 3 * t * (1 - t) * (1 - t), second: 3 * t * t * (1 - t))
            return weights.first * first + weights.second * second + t * t * t
        }
        var low = 0.0
        var high = 1.0
        for _ in 0..<32 {
            let middle = (low + high) / 2
            if point(middle).x < time {
                low = middle
            } else {
                high = middle
            }
        }
        return point((low + high) / 2).y
    }
}
