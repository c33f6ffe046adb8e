import BipackCore
import BipackPlan

/// How a layer's source is cut, fitted and placed over time.
struct Framing: Sendable {
    /// The framing at one instant.
    struct Geometry {
        /// Of the fitted picture.
        let size: Size
        /// The part of the source that is used, in shares.
        let crop: Rect
        /// Where the whole source lies in the fitted picture.
        let sourceRect: Rect
        let cornerRadius: Double
        let transform: Transform

        var sourceSize: Size { pointwiseMax(sourceRect.size, -sourceRect.size) }
    }

    let path: String
    let appearance: Appearance
    let canvas: Size
    private let sizing: Sizing
    private let zoom: Curve<Double>
    private let focus: Curve<Point>
    private let cornerRadius: Curve<Length>
    private let scale: Curve<Size>
    private let rotation: Curve<Double>
    /// Nil for a named position.
    private let position: Curve<LengthPair>?
    private let offset: Curve<LengthPair>
    /// Whether it is a picture file at rest, whose place was not given in fractions of a pixel.
    private let keepsToPixels: Bool
    let changesPicture: Bool
    let movesPicture: Bool

    init(
        layer: Layer, appearance: Appearance, canvas: Size, zoom: Curve<Double>, focus: Curve<Point>,
        cornerRadius: Curve<Length>,
        scale: Curve<Size>,
        rotation: Curve<Double>, position: Curve<LengthPair>?, offset: Curve<LengthPair>
    ) {
        path = layer.path
        sizing = layer.sizing
        self.appearance = appearance
        self.canvas = canvas
        self.zoom = zoom
        self.focus = focus
        self.cornerRadius = cornerRadius
        self.scale = scale
        self.rotation = rotation
        self.position = position
        self.offset = offset
        changesPicture = !(zoom.isConstant && focus.isConstant && cornerRadius.isConstant)
        movesPicture = !(scale.isConstant && rotation.isConstant && position?.isConstant != false && offset.isConstant)
        let lengths = [position?.value(at: 0) ?? appearance.margin, offset.value(at: 0)].flatMap { [$0.x, $0.y] }
        let isWhole = lengths.map { $0.pixels(of: 0) }.allSatisfy { $0 == $0.rounded() }
        keepsToPixels = layer.media?.role == .image && isWhole && !movesPicture && zoom.isConstant && focus.isConstant
    }

    /// Nil if nothing is left of the picture.
    ///
    /// - Parameter natural: The source's own size.
    func geometry(of natural: Size, at time: Rational) -> Geometry? {
        let crop = appearance.crop.shares(of: natural)
        guard !crop.isEmpty else { return nil }
        let cropped = natural * crop.size
        let (box, scaled) = fit(cropped)
        let whole = scaled.withoutRoundingError
        let size = pointwiseMin(whole, box.withoutRoundingError)
        guard size.min() > 1e-6, whole.max() < 1e12 else { return nil }

        let zoomed = whole * max(1, zoom.value(at: time))
        let corner = (size / 2 - focus.value(at: time) * zoomed).clamped(lowerBound: size - zoomed, upperBound: .zero)
        let mirrors = Point(
            appearance.flip == nil || appearance.flip == .vertical ? 0 : 1,
            appearance.flip == nil || appearance.flip == .horizontal ? 0 : 1)
        let span = (1 - 2 * mirrors) * zoomed / crop.size
        let sourceRect = Rect(origin: corner + mirrors * zoomed - crop.origin * span, size: span).withoutRoundingError
        let transform = transform(of: size, at: time)
        return Geometry(
            size: size, crop: crop, sourceRect: sourceRect,
            cornerRadius: cornerRadius.value(at: time).pixels(of: size.min()).clamped(to: 0...size.min() / 2),
            transform: keepsToPixels ? Self.onWholePixels(transform, source: sourceRect, natural: natural) : transform)
    }

    /// Moves a picture that is not scaled by up to half a pixel, so that it is not resampled at all.
    private static func onWholePixels(_ transform: Transform, source: Rect, natural: Size) -> Transform {
        let shown = transform.bounds(of: source).withoutRoundingError
        guard transform.scale.withoutRoundingError == .one, [natural, Size(natural.y, natural.x)].contains(shown.size)
        else { return transform }
        var moved = transform
        moved.origin = (moved.origin + (shown.origin - 0.5).rounded(.up) - shown.origin).withoutRoundingError
        return moved
    }

    func box(for natural: Size) -> Size {
        switch (appearance.size?.width?.pixels(of: canvas.x), appearance.size?.height?.pixels(of: canvas.y)) {
        case (let width?, let height?): Size(width, height)
        case (let width?, nil): natural * (width / natural.x)
        case (nil, let height?): natural * (height / natural.y)
        case (nil, nil): canvas
        }
    }

    /// The layer's box, and the size that the picture is scaled to for it. The caller crops the picture to the box.
    private func fit(_ natural: Size) -> (box: Size, scaled: Size) {
        guard case .fitted(let fit) = sizing else { return (natural, natural) }
        let box = box(for: natural)
        let factors = box / natural
        return switch fit {
        case .contain: (box, natural * factors.min())
        case .cover: (box, natural * factors.max())
        case .fill: (box, box)
        case .scaleDown: (box, natural * min(1, factors.min()))
        }
    }

    /// The layer's position as a point, with a named one such as `topLeft` worked out.
    func position(of size: Size, at time: Rational) -> Point {
        guard case .aligned(let side) = appearance.position else {
            return position?.value(at: time).pixels(of: canvas) ?? .zero
        }
        return side * (canvas - size) + (1 - 2 * side) * appearance.margin.pixels(of: canvas) + appearance.anchor * size
    }

    private func transform(of size: Size, at time: Rational) -> Transform {
        let pivot = appearance.anchor * size
        let place = position(of: size, at: time) + offset.value(at: time).pixels(of: size)
        let turning = Transform(
            scale: pointwiseMax(.zero, scale.value(at: time)), degrees: rotation.value(at: time), move: place)
        var transform = turning * Transform(move: -pivot)
        transform.origin = transform.origin.withoutRoundingError
        return transform
    }
}

extension Crop {
    /// What is left of a picture, in shares of it.
    func shares(of size: Size) -> Rect {
        let start = Point(left.pixels(of: size.x), top.pixels(of: size.y)) / size
        let rest = 1 - start - Point(right.pixels(of: size.x), bottom.pixels(of: size.y)) / size
        return Rect(origin: start, size: rest.replacing(with: 0, where: rest .< 1e-9))
    }
}

extension MaskShape {
    /// Even on the largest canvas, this many sides stay within a tenth of a pixel of an ellipse.
    private static let ellipseSides = 720

    func mask(on size: Size) -> Mask {
        let middle = center.pixels(of: size)
        let radii = radius?.pixels(of: size) ?? .zero
        let corners =
            points?.map { $0.pixels(of: size) }
            ?? (0..<Self.ellipseSides).map { side in
                let angle = 2 * Double.pi * Double(side) / Double(Self.ellipseSides)
                return middle + radii * Point(Double.cos(angle), Double.sin(angle))
            }
        return Mask(
            points: corners.map { $0 / size }, feather: feather.pixels(of: size.min()) / size, isInverted: isInverted)
    }
}

extension Mask {
    /// Whether a point shows, feathering aside.
    func keeps(_ point: Point) -> Bool {
        let winding = points.indices.reduce(0) { winding, index in
            let from = points[index]
            let to = points[(index + 1) % points.count]
            guard (from.y <= point.y) != (to.y <= point.y) else { return winding }
            let crossing = from.x + (to.x - from.x) * (point.y - from.y) / (to.y - from.y)
            return winding + (crossing > point.x ? 0 : to.y > from.y ? 1 : -1)
        }
        return (winding != 0) != isInverted
    }
}
