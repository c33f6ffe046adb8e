import BipackCore

/// Follows a layer's placement for as long as a camera's shutter would be open.
struct Shutter {
    /// On each side of the frame's instant. The renderer interpolates between the places.
    private static let steps = 8
    /// In pixels of the output. A shorter blur could not be seen, and would only soften the picture.
    private static let leastTravel = 0.5
    private static let jumpHalvings = 10

    let placing: Placing
    let subject: Placing.Subject
    /// In seconds.
    let duration: Rational

    /// The layer's places at even steps. None if it is at rest.
    ///
    /// - Parameter density: Output pixels for each unit of the canvas.
    func places(around time: Rational, density: Double) -> [Projection] {
        guard placing.moves, duration > 0, let now = placing.projection(of: subject, at: time) else { return [] }
        let step = duration / Rational(2 * Self.steps)
        let places =
            self.places(from: (time, now), by: -step).reversed() + [now] + self.places(from: (time, now), by: step)
        return places.travel(for: subject.size) * density < Self.leastTravel ? [] : places
    }

    /// It stops at a jump, as `hold` or a loop makes. That is no movement, and would show the layer twice.
    private func places(from start: (time: Rational, place: Projection), by step: Rational) -> [Projection] {
        var places: [Projection] = []
        var last = start
        for _ in 0..<Self.steps {
            guard let place = placing.projection(of: subject, at: last.time + step),
                !jumps(from: last, to: (last.time + step, place))
            else { break }
            places.append(place)
            last = (last.time + step, place)
        }
        return places
    }

    /// A movement gets shorter when its time is halved, and a jump does not.
    private func jumps(from start: (time: Rational, place: Projection), to end: (time: Rational, place: Projection))
        -> Bool
    {
        let whole = start.place.distance(to: end.place, for: subject.size)
        guard whole > 0 else { return false }
        var ends = [start, end]
        for _ in 0..<Self.jumpHalvings {
            let time = (ends[0].time + ends[1].time) / 2
            guard let middle = placing.projection(of: subject, at: time) else { return true }
            let halves = ends.map { $0.place.distance(to: middle, for: subject.size) }
            guard max(halves[0], halves[1]) > 0.6 * whole else { return false }
            ends[halves[0] > halves[1] ? 1 : 0] = (time, middle)
        }
        return true
    }
}
