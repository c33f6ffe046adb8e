/// How a change is spread over its time.
package enum Easing: Hashable, Encodable, Sendable {
    case linear
    /// Nothing happens until the end.
    case hold
    /// CSS's `cubic-bezier`. Both x are from 0 to 1.
    case bezier(Point, Point)

    package static let named: [(name: String, easing: Easing)] = [
        ("linear", .linear), ("hold", .hold), ("ease", .bezier([0.25, 0.1], [0.25, 1])),
        ("easeIn", .bezier([0.42, 0], [1, 1])), ("easeOut", .bezier([0, 0], [0.58, 1])),
        ("easeInOut", .bezier([0.42, 0], [0.58, 1])), ("backOut", .bezier([0.34, 1.56], [0.64, 1])),
        ("backIn", .bezier([0.36, 0], [0.66, -0.56])),
    ]

    /// How much of the change has happened after a share of the time, from 0 up to 1.
    package func share(at time: Double) -> Double {
        guard time > 0, self != .hold else { return 0 }
        guard case .bezier(let first, let second) = self else { return time }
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
