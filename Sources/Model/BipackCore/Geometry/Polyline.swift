/// Points that are joined by straight lines.
package struct Polyline: Sendable {
    /// A closed one ends with its first point again.
    package let points: [Point]
    package let isClosed: Bool
    /// Along the line, from its first point to each.
    private var distances = [0.0]

    /// - Parameter points: At least one.
    init(_ points: [Point], isClosed: Bool) {
        self.points = isClosed ? points + points.prefix(1) : points
        self.isClosed = isClosed
        for (from, to) in zip(self.points, self.points.dropFirst()) {
            distances.append(distances[distances.count - 1] + (to - from).length)
        }
    }

    package var length: Double { distances[distances.count - 1] }

    /// A distance beyond an end gives that end.
    package func point(at distance: Double) -> Point {
        let passed = distances.countOfLeading { $0 <= distance }
        guard passed > 0, passed < points.count else { return points[max(0, passed - 1)] }
        let share = (distance - distances[passed - 1]) / (distances[passed] - distances[passed - 1])
        return points[passed - 1].mixed(with: points[passed], share: share)
    }

    /// What lies between two distances along it. All of a closed one stays closed.
    package func part(_ range: ClosedRange<Double>) -> Polyline {
        guard range.lowerBound > 0 || range.upperBound < length else { return self }
        let first = distances.countOfLeading { $0 <= range.lowerBound }
        let end = max(first, distances.countOfLeading { $0 < range.upperBound })
        return Polyline(
            [point(at: range.lowerBound)] + points[first..<end] + [point(at: range.upperBound)], isClosed: false)
    }
}
