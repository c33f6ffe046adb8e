import BipackCore
import BipackPlan

/// A twist within a circle.
package struct Swirl {
    /// The pixels around the circle that are stored too, so that a backend may warp whole tiles that touch it.
    static let margin = Size(516, 36)

    /// From radii to the drawing's pixels, and to the stored ones.
    package let circle: Transform
    package let storedCircle: Transform
    let degrees: Double

    /// The rotation at the centre, in turns. It is negated, since each pixel looks up where its colour comes from.
    package var turns: Double { -degrees / 360 }
}

/// Overlapping discs, one in each cell of a grid.
package struct DotGrid {
    /// A dot lies up to this share of a cell from its place in the grid.
    private static let jitter = 0.25
    /// The distance between cells, in radii. It is the largest at which the dots cover every point, whatever their
    /// jitter.
    static let spacing = 1 / ((0.5 + jitter) * 2.0.squareRoot())

    /// From cells to the drawing's pixels, and to those of the stored colours.
    package let grid: Transform
    package let storedGrid: Transform

    /// In pixels. Half a pixel more, so that the soft edge begins where the cover must still be whole.
    package var radii: Size { grid.scale / Self.spacing + 0.5 }
    /// How many cells away a dot that touches a pixel can belong.
    package var reach: Size { (radii + 0.5) / grid.scale + Self.jitter }

    /// The cells whose dots can reach an area.
    package func cells(near area: PixelRect) -> PixelRect {
        PixelRect(covering: grid.inverse.bounds(of: area.rect).grown(by: reach))
    }

    /// Row by row. The centres are in cells, and a higher dot lies over a lower.
    package static func dots(in cells: PixelRect) -> [(center: Point, height: Double)] {
        cells.rows.flatMap { row in
            cells.columns.map { column in
                let shift = (Point(hashedRandom(column, row, 1), hashedRandom(column, row, 2)) - 0.5) * 2 * jitter
                return (Point(Double(column), Double(row)) + shift, hashedRandom(column, row))
            }
        }
    }
}

/// Grows alpha: each pixel takes the highest alpha within an ellipse around it, with the ellipse's edge interpolated.
package struct Dilation {
    /// From the pixels of `area` to those of the alpha.
    package let mapping: Mapping
    package let area: PixelRect
    package let radii: Size
    /// A factor on the alpha, which is then clamped to 0…1.
    package let gain: Double
    /// Whether the alpha shrinks instead. Erosion is a dilation of 1 − alpha.
    package let erodes: Bool

    /// The pixels around the area that are read.
    package var margin: Int { Int(radii.max()) + 1 }
}

extension RectangleMask {
    /// How many samples a pixel lies inside the left and top edges, and inside the right and bottom; and the corners'
    /// radii in samples.
    ///
    /// - Parameter units: From pixels to the rectangle's units.
    package func edges(units: Transform, spacing: Size = .one) -> (near: Transform, far: Transform, radii: Size) {
        let across = units.xAxis * spacing.x
        let down = units.yAxis * spacing.y
        let scale = 1 / (across * across + down * down).squareRoot()
        return (
            Transform(scale: scale, move: -rect.origin * scale) * units,
            Transform(scale: -scale, move: rect.end * scale) * units, radius * scale
        )
    }
}
