import BipackCore
import BipackPlan

/// A paint at one instant, before the box that it lies over is known.
enum PreparedPaint: Sendable {
    case color(Color)
    case gradient(Gradient.Kind, stops: [Gradient.Stop], degrees: Double, center: LengthPair)

    static func varying(_ paint: AnimatedPaint, _ key: String, by maker: CurveMaker) -> Varying<PreparedPaint> {
        maker.varying(key) { curve in
            switch paint {
            case .color(let animated):
                let color = curve(animated, nil)
                return { .color(color.value(at: $0)) }
            case .gradient(let gradient):
                return self.gradient(gradient, curve: curve)
            }
        }
    }

    /// The geometry is CSS's.
    func paint(over box: Rect) -> Paint {
        switch self {
        case .color(let color):
            return .color(color)
        case .gradient(let kind, let stops, let degrees, let center):
            let middle = center.pixels(of: box.size)
            let places =
                kind == .linear ? Self.line(at: degrees, across: box.size) : Self.ellipse(around: middle, in: box.size)
            return .gradient(Gradient(kind, places: places * Transform(move: -box.origin - middle), stops: stops))
        }
    }

    /// From the centre. The line is just so long that its ends reach the box's corners.
    private static func line(at degrees: Double, across size: Size) -> Transform {
        let turning = Transform(degrees: 90 - degrees)
        let length = (Point(turning.xAxis.x, turning.yAxis.x).magnitudes * size).sum()
        return Transform(scale: Size(repeating: 1 / length), move: [0.5, 0]) * turning
    }

    /// From the centre. It has the shape of the one that touches the farthest sides, and passes the farthest corner.
    private static func ellipse(around center: Point, in size: Size) -> Transform {
        Transform(scale: 1 / (2.0.squareRoot() * pointwiseMax(center.magnitudes, (size - center).magnitudes)))
    }

    private static func gradient(_ gradient: AnimatedPaint.AnimatedGradient, curve: CurveMaker)
        -> @Sendable (Rational) -> PreparedPaint
    {
        let angle = curve(gradient.angle, "angle")
        let center = curve(gradient.center, "center")
        let colors = gradient.stops.enumerated().map {
            curve($1.color, "stops[\($0)]" + ($1.place == nil ? "" : ".color"))
        }
        let stated = gradient.stops.enumerated().map { index, stop in stop.place.map { curve($0, "stops[\(index)].at") }
        }
        return { time in
            let places = places(stated.map { $0?.value(at: time) })
            let stops = zip(colors, places).map { Gradient.Stop($0.value(at: time), at: $1) }
            return .gradient(
                gradient.kind, stops: stops, degrees: angle.value(at: time), center: center.value(at: time))
        }
    }

    /// As in CSS: the ends are 0 and 1 unless they are given, no stop is before an earlier one, and those without a place
    /// are spread evenly.
    private static func places(_ stated: [Double?]) -> [Double] {
        var places = [stated[0] ?? 0]
        for index in stated.indices.dropFirst() {
            guard let place = stated[index] ?? (index == stated.count - 1 ? 1 : nil) else { continue }
            let last = places[places.count - 1]
            let count = index + 1 - places.count
            places += (1...count).map { last.mixed(with: max(last, place), share: Double($0) / Double(count)) }
        }
        return places
    }
}
