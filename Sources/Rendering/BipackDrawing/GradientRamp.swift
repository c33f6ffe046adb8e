import BipackCore
import BipackPlan

/// A gradient as a sum: its first colour, plus each change from one stop to the next as far as that has happened.
package struct GradientRamp {
    package struct Change {
        package let from: Color
        package let to: Color
        /// At a place, it has happened by place × `gain` + `offset`, clamped to 0…1.
        package let gain: Double
        package let offset: Double
    }

    /// From pixels, as `Gradient.places` is from a painting's units.
    package let places: Transform
    package let isRadial: Bool
    package let first: Color
    package let changes: [Change]

    /// - Parameter transform: From the painting's units to pixels.
    init(_ gradient: Gradient, transform: Transform) {
        let places = gradient.places * transform.inverse
        let isRadial = gradient.kind == .radial
        // A change takes at least a pixel, so that two stops at one place give a smooth edge.
        let pixel = isRadial ? places.scale.max() : Point(places.xAxis.x, places.yAxis.x).length
        self.places = places
        self.isRadial = isRadial
        first = gradient.stops[0].color
        changes = zip(gradient.stops, gradient.stops.dropFirst()).filter { $0.color != $1.color }.map { from, to in
            let gain = 1 / max(to.place - from.place, pixel, 1e-6)
            return Change(from: from.color, to: to.color, gain: gain, offset: 0.5 - gain * (from.place + to.place) / 2)
        }
    }

    package var isOpaque: Bool { first.isOpaque && changes.allSatisfy(\.to.isOpaque) }
}
