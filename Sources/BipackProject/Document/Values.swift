import BipackCore

/// A length of time as it was written. Frames become seconds once the project's rate is known.
package enum Time: Hashable, Sendable {
    case seconds(Rational)
    case frames(Rational)

    package static let zero = Time.seconds(0)

    package func seconds(at rate: FrameRate) -> Rational {
        switch self {
        case .seconds(let seconds): seconds
        case .frames(let frames): frames / rate.perSecond
        }
    }
}

/// An instant within a span of time.
package enum Moment: Hashable, Sendable {
    case afterStart(Time)
    /// `"end-3"`. It stops at the start.
    case beforeEnd(Time)
}

package enum Length: Hashable, Sendable {
    case pixels(Double)
    /// A percentage, as a share of 1.
    case share(Double)

    func pixels(of whole: Double) -> Double {
        switch self {
        case .pixels(let pixels): pixels
        case .share(let share): share * whole
        }
    }
}

package struct LengthPair: Hashable, Sendable {
    package var x: Length
    package var y: Length
    /// Whether it was written as one length, whose percentage is of the shorter side.
    package var isUndirected = false

    func pixels(of whole: Size) -> Point {
        let whole = isUndirected ? Size(repeating: whole.min()) : whole
        return Point(x.pixels(of: whole.x), y.pixels(of: whole.y))
    }
}

/// The box that a picture is fitted into. A nil side follows from the other and the picture's shape.
package struct Box: Hashable, Sendable {
    package var width: Length?
    package var height: Length?
}

package enum Fit: String, CaseIterable, Sendable {
    case contain, cover, fill, scaleDown
}

package enum Position: Hashable, Sendable {
    case point(LengthPair)
    /// Against the canvas's edges: 0 is left or top, 0.5 the middle, and 1 right or bottom.
    case aligned(Point)
}
