import BipackCore

/// The pixel grid that a picture is to be computed on: its scale, its offset, and the area that is wanted. Passing it
/// down to the source lets an upright layer be resampled once, straight to where it shows. `docs/architecture.md` lists
/// the exceptions.
package struct Target: Hashable {
    /// Pixels for each of the picture's units.
    var scale: Size
    /// The pixel that the picture's origin lies at.
    var offset: Point
    /// The pixels that will be read.
    package var area: PixelRect
    package var layout: PlaneLayout
    /// What sources are resampled with, where the usual filter is not wanted.
    package var filter: FilterShape?
    /// How many times as fine the pixels are that this stands in for. Only what is smooth is made with fewer.
    var coarseness = 1.0

    package init(scale: Size = .one, offset: Point = .zero, area: PixelRect, layout: PlaneLayout) {
        self.scale = scale
        self.offset = offset
        self.area = layout.aligned(area)
        self.layout = layout
    }

    /// From the picture's units to pixels.
    var transform: Transform { Transform(scale: scale, move: offset) }

    func pixels(of rect: Rect) -> Rect {
        Rect(origin: rect.origin * scale + offset, size: rect.size * scale).withoutRoundingError
    }

    /// The same pixels, for an inner picture of `size` that is stretched over `rect` in this one.
    func inside(_ rect: Rect, size: Size) -> Target {
        let place = pixels(of: rect)
        var inner = self
        inner.scale = place.size / size
        inner.offset = place.origin
        return inner
    }

    /// From these pixels to those of another target of the same picture.
    package func mapping(to other: Target) -> Mapping {
        let factor = other.scale / scale
        return Mapping(scale: factor, offset: (other.offset - offset * factor).withoutRoundingError)
    }

    /// The scale and offset of the pixels that a mapping leads to.
    func mapped(by mapping: Mapping) -> Target {
        Target(scale: scale * mapping.scale, offset: mapping.transform * offset, area: area, layout: layout)
    }

    /// From these pixels to the picture's units, for a surface that is stored at one pixel for each unit.
    var mapping: Mapping { Mapping(scale: 1 / scale, offset: (-offset / scale).withoutRoundingError) }

    func with(area: PixelRect? = nil, layout: PlaneLayout? = nil) -> Target {
        var other = Target(scale: scale, offset: offset, area: area ?? self.area, layout: layout ?? self.layout)
        other.coarseness = coarseness
        return other
    }

    /// The rectangle to cut a picture to. A shadow or a border has antialiased edges of its own, so it gets a pixel of
    /// room.
    func edges(of bounds: Rect, grownFrom size: Size) -> Rect {
        bounds == Rect(size: size) ? bounds : bounds.grown(by: 1 / scale)
    }

    /// With one more column at the left, which chroma subsampling reads.
    var widened: Target { with(area: area.withColumnAtLeft) }

    /// Few GL devices have textures of more than 16,384 pixels a side.
    static let longestTextureSide = 16_000.0

    /// The most pixels along a side of what is stored for this area. It leaves room for the margins that effects add.
    var longestStoredSide: Double { max(0.75 * Self.longestTextureSide, 2 * area.size.size.max()) }

    /// The target for storing a step's input: the part of `bounds` that is within `reach` of the area. Its resolution
    /// is lower if it would pass the budget, or be very long.
    func intermediate(_ bounds: Rect, reach: Double, density: Double = 1, budget: Int) -> Target {
        let near = area.rect.grown(by: reach * scale + 2)
        let wanted = near.intersection(pixels(of: bounds)).size * density
        let share = (Double(budget) / max(1, wanted.x * wanted.y)).squareRoot()
        let factor = density * min(1, share, longestStoredSide / max(1, wanted.max()))
        var result = Target(scale: scale * factor, offset: offset * factor, area: area, layout: layout)
        let whole = PixelRect(covering: result.pixels(of: bounds).atLeastOnePixel)
        let reached = PixelRect(
            covering: Rect(origin: near.origin * factor, size: near.size * factor).grown(by: factor < 1 ? 2 : 0))
        result.area = layout.aligned(reached.nearest(in: whole))
        return result
    }
}

extension Rect {
    /// Enlarged, if need be, so that it touches at least one pixel.
    var atLeastOnePixel: Rect {
        let far = Point(repeating: 1e8)
        let start = origin.clamped(lowerBound: -far, upperBound: far)
        return Rect(origin: start, size: pointwiseMax(end - start, Size(repeating: 1e-3)))
    }
}
