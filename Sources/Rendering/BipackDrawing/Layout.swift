import BipackCore

/// The colour model and the planes that a drawing is in.
package enum Layout: Hashable {
    /// BT.709 luma, and chroma at half the width and height. Every area has even edges.
    case ycbcr420
    case rgb

    /// The grid of the second and third plane.
    package var chroma: SampleGrid { self == .rgb ? .full : .quarter }
    package var model: PictureFormat.Model { self == .rgb ? .rgb : .ycbcr(.bt709) }

    /// The samples of the second and third plane that belong to an area of pixels.
    package func chromaArea(_ area: PixelRect) -> PixelRect {
        guard self == .ycbcr420 else { return area }
        return PixelRect(
            columns: area.x >> 1..<area.columns.upperBound >> 1, rows: area.y >> 1..<area.rows.upperBound >> 1)
    }

    /// The smallest area that holds `area` and that this layout can draw.
    package func aligned(_ area: PixelRect) -> PixelRect {
        guard self == .ycbcr420 else { return area }
        return PixelRect(
            columns: area.x & ~1..<(area.columns.upperBound + 1) & ~1,
            rows: area.y & ~1..<(area.rows.upperBound + 1) & ~1)
    }

    /// The premultiplied components of a colour.
    package func components(of color: Color) -> Components {
        color.alpha * (self == .rgb ? color.rgb : YCbCrMatrix.bt709.fromRGB * color.rgb)
    }
}

extension PixelRect {
    /// What is read to halve an area: a chroma sample of 4:2:0 also covers the column to its left.
    package var withColumnAtLeft: PixelRect { PixelRect(columns: x - 1..<columns.upperBound, rows: rows) }
}
