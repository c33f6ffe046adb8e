import BipackCore
import BipackDrawing

/// What is known of an area of a picture without drawing it. In place of an extent, nil says that all is transparent.
///
/// It is asked of a few rows at a time, in which a shape is nearly a range of columns. So work can be kept to the
/// shape's edges: nothing outside them is drawn, and nothing is blended between them.
struct Extent {
    /// Areas are cut at multiples of this many columns, so that the loops get whole vectors in every plane.
    static let step = 16
    /// Drawing a narrower opaque run by itself would cost more than it saves.
    private static let leastSolidWidth = 2 * step

    /// All that is outside it is transparent.
    var shown: PixelRect
    /// Columns that are opaque in every row of the area.
    var solid: Range<Int>

    init(_ area: PixelRect, isOpaque: Bool = false) {
        shown = area
        solid = isOpaque ? area.columns : 0..<0
    }

    init?(shown: PixelRect, solid: Range<Int>) {
        guard !shown.isEmpty else { return nil }
        self.shown = shown
        self.solid = solid.clamped(to: shown.columns)
    }

    func fills(_ area: PixelRect) -> Bool { solid == area.columns }

    /// With nothing known to be opaque.
    var translucent: Extent { Extent(shown) }

    /// Of one picture over another.
    func union(_ other: Extent) -> Extent {
        var result = self
        result.shown = PixelRect(
            columns: shown.columns.hull(other.shown.columns), rows: shown.rows.hull(other.shown.rows))
        let joined = solid.hull(other.solid)
        let longer = solid.count < other.solid.count ? other.solid : solid
        result.solid = joined.count <= solid.count + other.solid.count ? joined : longer
        return result
    }

    /// Of a picture that is multiplied by another's alpha.
    func intersection(_ other: Extent) -> Extent? {
        Extent(shown: shown.intersection(other.shown), solid: solid.clamped(to: other.solid))
    }

    /// Of this alpha minus another. An extent has no holes, so only what is taken from its sides counts.
    func subtracting(_ other: Extent?) -> Extent? {
        guard let other else { return self }
        let left = other.solid.contains(shown.x) ? other.solid.upperBound : shown.x
        let right =
            other.solid.contains(shown.columns.upperBound - 1) ? other.solid.lowerBound : shown.columns.upperBound
        return Extent(shown: PixelRect(columns: Range(from: left, to: right), rows: shown.rows), solid: 0..<0)
    }

    /// Of a mean of two pictures.
    static func mean(_ first: Extent?, _ second: Extent?) -> Extent? {
        guard let first, let second else { return (first ?? second)?.translucent }
        return Extent(shown: first.union(second).shown, solid: first.solid.clamped(to: second.solid))
    }

    /// The same, counted from the corner of `outer`.
    func relative(to outer: PixelRect) -> Extent? {
        Extent(shown: shown.relative(to: outer), solid: solid.lowerBound - outer.x..<solid.upperBound - outer.x)
    }

    /// With even edges, as 4:2:0 needs.
    var aligned: Extent? {
        Extent(
            shown: PlaneLayout.ycbcr420(.bt709).aligned(shown),
            solid: Range(from: (solid.lowerBound + 1) & ~1, to: solid.upperBound & ~1))
    }

    /// From the samples of 4:2:0's chroma to pixels.
    var doubled: Extent? {
        let double = { (range: Range<Int>) in 2 * range.lowerBound..<2 * range.upperBound }
        return Extent(shown: PixelRect(columns: double(shown.columns), rows: double(shown.rows)), solid: double(solid))
    }

    /// From the extent of `area.withColumnAtLeft`, that of the area in 4:2:0.
    func subsampled(in area: PixelRect) -> Extent? {
        let reached = PixelRect(columns: shown.x..<shown.columns.upperBound + 1, rows: shown.rows)
        let inner = Range(from: solid.lowerBound + 1, to: solid.upperBound)
        return Extent(shown: reached.intersection(area), solid: inner)?.aligned
    }

    /// With its sides at whole steps from the area's left, and within the area.
    func widened(in area: PixelRect) -> Extent {
        var result = self
        let left = Self.roundedDown(shown.x, from: area.x)
        let right = Self.roundedDown(shown.columns.upperBound + Self.step - 1, from: area.x)
        result.shown.columns = (left..<right).clamped(to: area.columns)
        return result
    }

    /// Goes through all that is shown, from left to right, in up to three runs of columns.
    func forEachRun(_ body: (_ run: PixelRect, _ isSolid: Bool) -> Void) {
        let end = shown.columns.upperBound
        let inner = Range(
            from: Self.roundedDown(solid.lowerBound + Self.step - 1, from: shown.x),
            to: solid.upperBound == end ? end : Self.roundedDown(solid.upperBound, from: shown.x))
        guard inner.count >= Self.leastSolidWidth, inner != shown.columns else { return body(shown, fills(shown)) }
        if shown.x < inner.lowerBound {
            body(PixelRect(columns: shown.x..<inner.lowerBound, rows: shown.rows), false)
        }
        body(PixelRect(columns: inner, rows: shown.rows), true)
        if inner.upperBound < end {
            body(PixelRect(columns: inner.upperBound..<end, rows: shown.rows), false)
        }
    }

    /// Goes through the columns of an area at the left and the right of what is shown.
    func forEachGap(in area: PixelRect, _ body: (PixelRect) -> Void) {
        if area.x < shown.x {
            body(PixelRect(columns: area.x..<shown.x, rows: area.rows))
        }
        if shown.columns.upperBound < area.columns.upperBound {
            body(PixelRect(columns: shown.columns.upperBound..<area.columns.upperBound, rows: area.rows))
        }
    }

    private static func roundedDown(_ column: Int, from start: Int) -> Int { start + (column - start) & -step }
}

extension Range<Int> {
    /// Empty if the end is before the start.
    init(from start: Int, to end: Int) { self = start..<Swift.max(start, end) }

    /// The smallest range that holds both.
    func hull(_ other: Range) -> Range {
        Swift.min(lowerBound, other.lowerBound)..<Swift.max(upperBound, other.upperBound)
    }
}
