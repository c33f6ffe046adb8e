import BipackCore

/// A length of time as it was written. It becomes seconds once the project's rate and the layer's length are known.
package enum Time: Hashable, Sendable {
    case seconds(Rational)
    case frames(Rational)
    /// A percentage of the layer's duration, as a share of 1.
    case share(Rational)

    package static let zero = Time.seconds(0)

    var isShare: Bool { if case .share = self { true } else { false } }

    package func seconds(at rate: FrameRate, of whole: Rational = 0) -> Rational {
        switch self {
        case .seconds(let seconds): seconds
        case .frames(let frames): frames / rate.perSecond
        case .share(let share): share * whole
        }
    }
}

/// A point in time, counted from the start or from the end of a layer or its parent.
package enum Moment: Hashable, Sendable {
    case afterStart(Time)
    /// `"end-3"`. It stops at the start.
    case beforeEnd(Time)

    package static let start = Moment.afterStart(.zero)

    /// Nil if it depends on the length.
    package var fromStart: Time? { if case .afterStart(let time) = self, !time.isShare { time } else { nil } }

    var needsLayerLength: Bool { fromStart == nil }
}

/// When a layer starts or ends, or a chapter starts.
package enum Instant: Hashable, Sendable {
    case inParent(Moment)
    case ofLayer(LayerReference)

    static let start = Instant.inParent(.start)
}

/// `"intro.end-0.5"`: an instant of the project, by the layer that starts or ends near it.
package struct LayerReference: Hashable, Sendable {
    enum Edge: String, CaseIterable, Sendable {
        case start, end
    }

    package let id: String
    let edge: Edge
    var shift = Time.zero
    var isShiftedBack = false

    func offset(at rate: FrameRate) -> Rational { (isShiftedBack ? -1 : 1) * shift.seconds(at: rate) }
}

/// Says that a layer or a transition is a part of a longer one, and keeps that one's clock.
struct Part: Hashable, Sendable {
    /// How much of the whole has gone by when the part begins. It is negative if the part begins first.
    var after = Time.zero
    /// The length of the whole. Nil ends it with the part.
    var whole: Time?

    /// The span of the whole.
    func span(around part: Range<Rational>, at rate: FrameRate) -> Range<Rational> {
        let start = part.lowerBound - after.seconds(at: rate)
        return start..<max(start, whole.map { start + $0.seconds(at: rate) } ?? part.upperBound)
    }
}

struct Fade: Hashable, Sendable {
    var duration = Time.zero
    /// How much of it lies outside the layer.
    var skip = Time.zero
}

/// How long a project or a layer is.
package enum Extent: Hashable, Sendable {
    case time(Time)
    /// Until the end of the layer with this id.
    case of(String)
}

/// The box that a picture is fitted into. A nil side follows from the other and the picture's shape.
package struct Box: Interpolable {
    package var width: Length?
    package var height: Length?

    package func mixed(with other: Box, share: Double) -> Box {
        Box(width: width.mixed(with: other.width, share: share), height: height.mixed(with: other.height, share: share))
    }
}

package enum Fit: String, CaseIterable, Sendable {
    case contain, cover, fill, scaleDown
}

package enum Flip: String, CaseIterable, Sendable {
    case horizontal, vertical, both
}

package enum Position: Hashable, Sendable {
    case point(Animated<LengthPair>)
    /// Against the canvas's edges: 0 is left or top, 0.5 the middle, and 1 right or bottom.
    case aligned(Point)
    /// Where the coordinates of a line or a path put it. Any other picture is in the middle.
    case asDrawn
    /// A point in pixels, from which the picture is moved as far as it must be to lie on the canvas.
    case near(Point)
}
