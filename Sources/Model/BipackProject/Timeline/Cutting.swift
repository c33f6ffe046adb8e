import BipackCore
import BipackPlan

/// A layer's crop at one instant: the amounts that are cut off each side.
struct Crop: Sendable {
    static let nothing = Crop(near: .zero, far: .zero)

    private let near: LengthPair
    private let far: LengthPair

    static func varying(_ crop: AnimatedCrop, by maker: CurveMaker) -> Varying<Crop> {
        maker.varying("crop") { curve in
            let sides = [
                curve(crop.left, "left"), curve(crop.top, "top"), curve(crop.right, "right"),
                curve(crop.bottom, "bottom"),
            ]
            return { time in
                let lengths = sides.map { $0.value(at: time) }
                return Crop(near: LengthPair(lengths[0], lengths[1]), far: LengthPair(lengths[2], lengths[3]))
            }
        }
    }

    /// What is left of a picture, in shares of it.
    func shares(of size: Size) -> Rect {
        let start = pointwiseMax(.zero, near.pixels(of: size)) / size
        let rest = 1 - start - pointwiseMax(.zero, far.pixels(of: size)) / size
        return Rect(origin: start, size: rest.replacing(with: 0, where: rest .< 1e-9))
    }
}

/// A layer's mask at one instant.
struct MaskShape: Sendable {
    private enum Outline {
        case polygon([LengthPair])
        case ellipse(center: LengthPair, radius: LengthPair)
        case contours([[Point]])
    }

    /// Even on the largest canvas, this many sides stay within a tenth of a pixel of an ellipse.
    private static let ellipseSides = 720
    /// In the source's pixels.
    private static let pathTolerance = 0.02

    private let outline: Outline
    private let feather: Length
    private let isInverted: Bool

    static func varying(_ mask: AnimatedMask, _ key: String, by maker: CurveMaker) -> Varying<MaskShape> {
        maker.varying(key) { curve in
            let points = mask.points.map { curve.points($0, "points") }
            let center = curve(mask.center, "center")
            let radius = curve(mask.radius ?? .constant(.zero), "radius")
            let feather = curve(mask.feather, "feather")
            let path = mask.path.map { Outline.contours($0.flattened(tolerance: pathTolerance).map(\.points)) }
            return { time in
                let outline =
                    path ?? points.map { .polygon($0.map { $0.value(at: time) }) }
                    ?? .ellipse(center: center.value(at: time), radius: radius.value(at: time))
                return MaskShape(outline: outline, feather: feather.value(at: time), isInverted: mask.isInverted)
            }
        }
    }

    func mask(on size: Size) -> Mask {
        Mask(
            contours: contours(on: size).map { $0.map { $0 / size } },
            feather: max(0, feather.pixels(of: size.min())) / size, isInverted: isInverted)
    }

    private func contours(on size: Size) -> [[Point]] {
        switch outline {
        case .polygon(let points):
            return [points.map { $0.pixels(of: size) }]
        case .contours(let contours):
            return contours
        case .ellipse(let center, let radius):
            let middle = center.pixels(of: size)
            let radii = pointwiseMax(.zero, radius.pixels(of: size))
            let angles = (0..<Self.ellipseSides).map { 2 * Double.pi * Double($0) / Double(Self.ellipseSides) }
            return [angles.map { middle + radii * Point(Double.cos($0), Double.sin($0)) }]
        }
    }
}

extension Mask {
    /// The same mask for a picture of `size`, in which the picture that it was made for lies over `rect`.
    func stretched(over rect: Rect, in size: Size) -> Mask {
        Mask(
            contours: contours.map { $0.map { (rect.origin + $0 * rect.size) / size } },
            feather: feather * rect.size.magnitudes / size, isInverted: isInverted)
    }

    /// Whether a point shows, feathering aside.
    func keeps(_ point: Point) -> Bool {
        (contours.reduce(0) { $0 + Self.winding(of: $1, around: point) } != 0) != isInverted
    }

    private static func winding(of points: [Point], around point: Point) -> Int {
        points.indices.reduce(0) { winding, index in
            let from = points[index]
            let to = points[(index + 1) % points.count]
            guard (from.y <= point.y) != (to.y <= point.y) else { return winding }
            let crossing = from.x + (to.x - from.x) * (point.y - from.y) / (to.y - from.y)
            return winding + (crossing > point.x ? 0 : to.y > from.y ? 1 : -1)
        }
    }
}
