/// How a stored picture is rotated and mirrored to stand upright.
package struct Orientation: Hashable, Sendable {
    /// Whether upright rows are stored columns.
    package var swapsAxes: Bool
    /// Whether the stored picture is read from its right, and from its bottom.
    package var reversesX: Bool
    package var reversesY: Bool

    package static let upright = Orientation(swapsAxes: false, reversesX: false, reversesY: false)

    package init(swapsAxes: Bool, reversesX: Bool, reversesY: Bool) {
        self.swapsAxes = swapsAxes
        self.reversesX = reversesX
        self.reversesY = reversesY
    }

    /// The orientation that takes an upright picture back to how it is stored.
    package var inverse: Orientation {
        swapsAxes ? Orientation(swapsAxes: true, reversesX: reversesY, reversesY: reversesX) : self
    }

    package func upright(_ stored: PixelSize) -> PixelSize { swapsAxes ? stored.transposed : stored }

    /// Where a plane's samples lie once a picture of the stored size stands upright.
    package func upright(_ grid: SampleGrid, in stored: PixelSize) -> SampleGrid {
        let lastSample = grid.origin + (grid.sampleCount(in: stored).size - 1) * grid.spacing.size
        let mirrored = stored.size - lastSample
        let origin = Point(reversesX ? mirrored.x : grid.origin.x, reversesY ? mirrored.y : grid.origin.y)
        return SampleGrid(spacing: upright(grid.spacing), origin: swapsAxes ? Point(origin.y, origin.x) : origin)
    }
}
