import BipackCore

/// Where a layer's picture lies on its canvas over time.
struct Placing: Sendable {
    /// What is placed.
    struct Subject {
        let size: Size
        /// The position that the coordinates of a line or a path give it.
        var home: Point?
    }

    let anchor: Point
    /// Where a named position lies between the canvas's edges. Nil for a point.
    let side: Point?
    let moves: Bool
    /// Whether its place is given in whole pixels.
    let isOnWholePixels: Bool
    /// The room that its group's layout gives it, and where in that it lies. It stands in for the position.
    var slot: (rect: Rect, side: Point)?
    private let canvas: Size
    private let nearPoint: Point?
    private let isAsDrawn: Bool
    private let margin: LengthPair
    private let position: Curve<LengthPair>?
    private let offset: Curve<LengthPair>
    private let scale: Curve<Size>
    private let rotation: Curve<Double>
    private let corners: [Curve<LengthPair>]?

    init(_ appearance: Appearance, canvas: Size, curve: CurveMaker) {
        self.canvas = canvas
        anchor = appearance.anchor
        margin = appearance.margin
        isAsDrawn = appearance.position == .asDrawn
        side =
            switch appearance.position {
            case .point, .near: nil
            case .aligned(let side): side
            case .asDrawn: Point(0.5, 0.5)
            }
        position = if case .point(let point) = appearance.position { curve(point, "position") } else { nil }
        nearPoint = if case .near(let point) = appearance.position { point } else { nil }
        offset = curve(appearance.offset, "offset")
        scale = curve(appearance.scale, "scale")
        rotation = curve(appearance.rotation, "rotation")
        corners = appearance.corners.map { zip($0.points, AnimatedCorners.names).map { curve($0, "corners.\($1)") } }
        let points = [position, offset].compactMap { $0 } + (corners ?? [])
        moves = !(scale.isConstant && rotation.isConstant && points.allSatisfy(\.isConstant))
        let lengths = [position?.value(at: 0) ?? margin, offset.value(at: 0)].flatMap { [$0.x, $0.y] }
        isOnWholePixels = lengths.map { $0.pixels(of: 0) }.allSatisfy { $0 == $0.rounded() }
    }

    var hasCorners: Bool { corners != nil }

    /// Whether its corners stand still in a shape that no picture can be mapped onto.
    var hasImpossibleCorners: Bool {
        corners?.allSatisfy(\.isConstant) == true && projection(of: Subject(size: .one), at: 0) == nil
    }

    /// The layer's position as a point, with a named one such as `topLeft` worked out.
    func position(of subject: Subject, at time: Rational) -> Point {
        let pivot = anchor * subject.size
        if let slot { return slot.rect.origin + slot.side * (slot.rect.size - subject.size) + pivot }
        if let nearPoint { return pointwiseMax(pivot, pointwiseMin(nearPoint, canvas - subject.size + pivot)) }
        guard let side else { return position?.value(at: time).pixels(of: canvas) ?? .zero }
        if isAsDrawn, let home = subject.home { return home }
        return side * (canvas - subject.size) + (1 - 2 * side) * margin.pixels(of: canvas) + pivot
    }

    /// It takes no account of corners.
    func transform(of subject: Subject, at time: Rational) -> Transform {
        let place = position(of: subject, at: time) + offset.value(at: time).pixels(of: subject.size)
        let turning = Transform(
            scale: pointwiseMax(.zero, scale.value(at: time)), degrees: rotation.value(at: time), move: place)
        var transform = turning * Transform(move: -anchor * subject.size)
        transform.origin = transform.origin.withoutRoundingError
        return transform
    }

    /// Nil while its corners cross or lie on a line.
    func projection(of subject: Subject, at time: Rational) -> Projection? {
        guard let corners else { return Projection(transform(of: subject, at: time)) }
        let shift = offset.value(at: time).pixels(of: subject.size)
        return Projection(from: subject.size, onto: corners.map { $0.value(at: time).pixels(of: canvas) + shift })
    }
}
