import BipackCore

/// A layer's places while the shutter is open, and the copies of it whose mean is its blur.
///
/// A long blur is made in two passes. The first smears the picture over the gap between two copies of the second. So
/// about twice the square root of its length is drawn, in place of a copy for every pixel.
struct MotionPath {
    /// In pixels, from one copy to the next.
    private static let spacing = 1.25
    private static let mostInOnePass = 6
    private static let mostCopies = (coarse: 16, fine: 8)

    private let places: [Projection]
    private let size: Size
    /// In pixels.
    private let travel: Double
    private let counts: (coarse: Int, fine: Int)

    /// - Parameter places: From the units of a picture of `size` to pixels, at even steps of time.
    init(_ places: [Projection], size: Size) {
        self.places = places
        self.size = size
        travel = places.travel(for: size)
        let count = places.count == 1 ? 1 : max(2, Int(min(1000, travel / Self.spacing).rounded(.up)))
        let coarse =
            count <= Self.mostInOnePass ? count : min(Self.mostCopies.coarse, Int(1.4 * Double(count).squareRoot()) + 1)
        counts = (coarse, min(Self.mostCopies.fine, (count + coarse - 1) / coarse))
    }

    /// The places of the second pass.
    var copies: [Projection] { (0..<counts.coarse).map(copy) }

    /// In pixels, on average.
    var gap: Double { travel / Double(counts.coarse) }

    /// The moves of the first pass, within the picture's own units. None if one pass is enough.
    ///
    /// They follow the path where its speed is typical, and so are exact for a steady move, turn or zoom.
    var smear: [Projection] {
        guard counts.fine > 1 else { return [] }
        let step = 1 / Double(counts.coarse)
        let lengths = (0..<counts.coarse).map {
            place(at: Double($0) * step).distance(to: place(at: Double($0 + 1) * step), for: size)
        }
        let typical = lengths.indices.min { abs(lengths[$0] - gap) < abs(lengths[$1] - gap) } ?? 0
        guard copy(typical).isInvertible else { return [] }
        return (0..<counts.fine).map {
            copy(typical).inverse * place(at: (Double(typical) + (Double($0) + 0.5) / Double(counts.fine)) * step)
        }
    }

    private func copy(_ index: Int) -> Projection { place(at: (Double(index) + 0.5) / Double(counts.coarse)) }

    /// - Parameter share: Of the shutter's time.
    private func place(at share: Double) -> Projection {
        guard places.count > 1 else { return places[0] }
        let steps = share * Double(places.count - 1)
        let index = min(Int(steps), places.count - 2)
        return places[index].mixed(with: places[index + 1], share: steps - Double(index))
    }
}

extension Projection {
    var isInvertible: Bool { abs(determinant) > 1e-14 && determinant.isFinite }
}
