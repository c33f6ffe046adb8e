import BipackCore

/// An occupancy in the samples of one plane, which may be cropped or subsampled.
struct PlaneOccupancy {
    private let whole: Occupancy
    /// 1 if the plane has half the occupancy's resolution, else 0.
    private let shift: Int
    /// Whether the plane is 1 in the opaque cells. Any plane is 0 in the clear ones.
    private let isAlpha: Bool
    /// The plane's first sample, counted from the first before it was cropped.
    private var corner = (x: 0, y: 0)

    init(_ whole: Occupancy, isSubsampled: Bool = false, isAlpha: Bool = true) {
        self.whole = whole
        shift = isSubsampled ? 1 : 0
        self.isAlpha = isAlpha
    }

    func cropped(to samples: PixelRect) -> PlaneOccupancy {
        var part = self
        part.corner = (corner.x + samples.x, corner.y + samples.y)
        return part
    }

    func extent(in samples: PixelRect) -> Extent? {
        let columns = (samples.x + corner.x) &<< shift..<(samples.columns.upperBound + corner.x) &<< shift
        let rows = (samples.y + corner.y) &<< shift..<(samples.rows.upperBound + corner.y) &<< shift
        guard let found = whole.extent(in: PixelRect(columns: columns, rows: rows)) else { return nil }
        return Extent(
            shown: PixelRect(columns: own(found.shown.columns), rows: samples.rows),
            solid: isAlpha ? own(found.solid) : 0..<0)
    }

    /// Goes through all of an area in parts. One that is not in memory comes with the value that it has all over.
    @inline(__always)
    func forEachPart(of samples: PixelRect, _ body: (PixelRect, _ constant: Float?) -> Void) {
        let height = Tile.size.height &>> shift
        for index in (samples.y + corner.y) / height...(samples.rows.upperBound - 1 + corner.y) / height {
            let top = index * height - corner.y
            let rows = (top..<top + height).clamped(to: samples.rows)
            let stored = own(whole.bands[index].stored).clamped(to: samples.columns)
            let solid = (isAlpha ? own(whole.bands[index].solid) : 0..<0).clamped(to: stored)
            var left = samples.x
            func part(upTo right: Int, _ constant: Float?) {
                guard left < right else { return }
                body(PixelRect(columns: left..<right, rows: rows), constant)
                left = right
            }
            part(upTo: stored.lowerBound, 0)
            if !solid.isEmpty {
                part(upTo: solid.lowerBound, nil)
                part(upTo: solid.upperBound, 1)
            }
            part(upTo: stored.upperBound, nil)
            part(upTo: samples.columns.upperBound, 0)
        }
    }

    func isStored(_ samples: PixelRect) -> Bool {
        var isStored = true
        forEachPart(of: samples) { isStored = isStored && $1 == nil }
        return isStored
    }

    private func own(_ columns: Range<Int>) -> Range<Int> {
        columns.lowerBound &>> shift - corner.x..<columns.upperBound &>> shift - corner.x
    }
}
