import BipackCore

/// The colour model and the planes that a drawing is in.
package enum PlaneLayout: Hashable {
    /// Luma, and chroma at half the width and height. Every area has even edges.
    case ycbcr420(YCbCrMatrix)
    case rgb

    /// The layout that a frame is drawn in.
    package init(for format: FrameFormat, in color: ColorDescription) {
        switch format {
        case .ycbcr420: self = .ycbcr420(color.matrix)
        case .ycbcr422, .ycbcr444, .ycbcra444, .rgb, .rgba: self = .rgb
        }
    }

    /// Whether the second and third plane have fewer samples than the first.
    package var isSubsampled: Bool {
        switch self {
        case .ycbcr420: true
        case .rgb: false
        }
    }

    /// The grid of the second and third plane.
    package var chroma: SampleGrid { isSubsampled ? .quarter : .full }

    package var model: PictureFormat.Model {
        switch self {
        case .ycbcr420(let matrix): .ycbcr(matrix)
        case .rgb: .rgb
        }
    }

    /// The samples of the second and third plane that belong to an area of pixels.
    package func chromaArea(_ area: PixelRect) -> PixelRect {
        guard isSubsampled else { return area }
        return PixelRect(
            columns: area.x >> 1..<area.columns.upperBound >> 1, rows: area.y >> 1..<area.rows.upperBound >> 1)
    }

    /// The smallest area that holds `area` and that this layout can draw.
    package func aligned(_ area: PixelRect) -> PixelRect {
        guard isSubsampled else { return area }
        return PixelRect(
            columns: area.x & ~1..<(area.columns.upperBound + 1) & ~1,
            rows: area.y & ~1..<(area.rows.upperBound + 1) & ~1)
    }

    /// The premultiplied components of a colour.
    package func components(of color: Color) -> Components {
        switch self {
        case .ycbcr420(let matrix): color.alpha * (matrix.fromRGB * color.rgb)
        case .rgb: color.alpha * color.rgb
        }
    }
}

extension PixelRect {
    /// The pixels that subsampling reads for this area: a chroma sample of 4:2:0 also covers the column to its left.
    package var withColumnAtLeft: PixelRect { PixelRect(columns: x - 1..<columns.upperBound, rows: rows) }
}
