import BipackCore
import BipackPlan

/// How a layer's source is cut, fitted and placed over time.
struct Framing: Sendable {
    /// The framing at one instant.
    struct Geometry {
        /// The layer's own picture: the fitted one or, with a backdrop, its whole box.
        let subject: Placing.Subject
        /// Where the fitted picture lies in that.
        let fitted: Rect
        /// The part of the source that is used, in shares.
        let crop: Rect
        /// Where the whole source lies in the fitted picture.
        let sourceRect: Rect
        let cornerRadius: Double
        /// From the layer's own picture to the canvas.
        let projection: Projection

        var size: Size { subject.size }
        var sourceSize: Size { sourceRect.size.magnitudes }
        var hasBackdrop: Bool { fitted.size != size }

        /// The most that the picture is enlarged, as near as the lengths of its sides tell.
        var scale: Double {
            if let transform = projection.transform { return transform.scale.max() }
            let corners = projection.corners(of: size)
            let sides = zip(corners, corners.dropFirst() + corners.prefix(1)).map { ($1 - $0).length }
            return (Size(max(sides[0], sides[2]), max(sides[1], sides[3])) / size).max()
        }
    }

    let path: String
    let appearance: Appearance
    let canvas: Size
    let mask: Varying<MaskShape>?
    private(set) var crop: Varying<Crop>
    var placing: Placing
    let changesPicture: Bool
    private var sizing: Sizing
    private let size: Curve<Box>?
    private var zoom: Curve<Double>
    private let focus: Curve<Point>
    private let cornerRadius: Curve<Length>
    /// Whether it is a picture file at rest, whose place was not given in fractions of a pixel.
    private let keepsToPixels: Bool

    init(layer: Layer, appearance: Appearance, canvas: Size, curve: CurveMaker) {
        path = layer.path
        sizing = layer.sizing
        self.appearance = appearance
        self.canvas = canvas
        mask = appearance.mask.map { MaskShape.varying($0, "mask", by: curve) }
        crop = Crop.varying(appearance.crop, by: curve)
        size = appearance.size.map { curve($0, "size") }
        zoom = curve(appearance.zoom, "zoom")
        focus = curve(appearance.focus, "focus")
        cornerRadius = curve(appearance.cornerRadius, "cornerRadius")
        placing = Placing(appearance, canvas: canvas, curve: curve)
        let keepsFit = crop.isConstant && size?.isConstant != false && zoom.isConstant && focus.isConstant
        changesPicture = !(keepsFit && cornerRadius.isConstant && mask?.isConstant != false)
        keepsToPixels = layer.media?.role == .image && placing.isOnWholePixels && !placing.moves && keepsFit
    }

    var sizeKeyframeTimes: [Rational] { size?.keyframes.map(\.time) ?? [] }

    mutating func showWholeSource() {
        crop = Varying(isConstant: true) { _ in .nothing }
        zoom = Curve(constant: 1)
        sizing = sizing == .fitted(.cover) ? .fitted(.contain) : sizing
    }

    /// Nil if nothing is left of the picture.
    ///
    /// - Parameters:
    ///   - natural: The source's own size.
    ///   - origin: Where the coordinates of a line or a path put its top left corner.
    func geometry(of natural: Size, drawnAt origin: Point?, at time: Rational) -> Geometry? {
        let crop = crop.value(at: time).shares(of: natural)
        guard natural.min() > 0, !crop.isEmpty else { return nil }
        let (box, scaled) = fit(natural * crop.size, at: time)
        let whole = scaled.withoutRoundingError
        let size = pointwiseMin(whole, box.withoutRoundingError)
        guard size.min() > 1e-6, whole.max() < 1e12 else { return nil }

        let subject = Placing.Subject(
            size: appearance.backdrop == .blur ? box.withoutRoundingError : size,
            home: origin.map { $0 + (crop.origin + placing.anchor * crop.size) * natural })
        // The fitted picture lies where it would without a backdrop.
        let fitted = Rect(origin: (placing.side ?? placing.anchor) * (subject.size - size), size: size)
        let sourceRect = sourceRect(scaledTo: whole, in: size, crop: crop, at: time)
        guard var projection = placing.projection(of: subject, at: time) else { return nil }
        if keepsToPixels, subject.size == size, let transform = projection.transform {
            projection = Projection(Self.onWholePixels(transform, source: sourceRect, natural: natural))
        }
        let shorter = subject.size.min()
        return Geometry(
            subject: subject, fitted: fitted, crop: crop, sourceRect: sourceRect,
            cornerRadius: cornerRadius.value(at: time).pixels(of: shorter).clamped(to: 0...shorter / 2),
            projection: projection)
    }

    func box(for natural: Size, at time: Rational) -> Size {
        let stated = size?.value(at: time)
        let box =
            switch (stated?.width?.pixels(of: canvas.x), stated?.height?.pixels(of: canvas.y)) {
            case (let width?, let height?): Size(width, height)
            case (let width?, nil): natural * (width / natural.x)
            case (nil, let height?): natural * (height / natural.y)
            case (nil, nil): canvas
            }
        return pointwiseMax(.zero, box)
    }

    /// - Parameter whole: The size that the cropped source is scaled to, before the zoom.
    private func sourceRect(scaledTo whole: Size, in size: Size, crop: Rect, at time: Rational) -> Rect {
        let zoomed = whole * max(1, zoom.value(at: time))
        let corner = (size / 2 - focus.value(at: time) * zoomed).clamped(lowerBound: size - zoomed, upperBound: .zero)
        let mirrors = Point(
            appearance.flip == nil || appearance.flip == .vertical ? 0 : 1,
            appearance.flip == nil || appearance.flip == .horizontal ? 0 : 1)
        let span = (1 - 2 * mirrors) * zoomed / crop.size
        return Rect(origin: corner + mirrors * zoomed - crop.origin * span, size: span).withoutRoundingError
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

    /// The layer's box, and the size that the picture is scaled to for it. The caller crops the picture to the box.
    private func fit(_ natural: Size, at time: Rational) -> (box: Size, scaled: Size) {
        guard case .fitted(let fit) = sizing else { return (natural, natural) }
        let box = box(for: natural, at: time)
        let factors = box / natural
        return switch fit {
        case .contain: (box, natural * factors.min())
        case .cover: (box, natural * factors.max())
        case .fill: (box, box)
        case .scaleDown: (box, natural * min(1, factors.min()))
        }
    }
}
