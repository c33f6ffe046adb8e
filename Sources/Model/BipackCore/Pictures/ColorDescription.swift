/// The colour of a project's frames. Renderers draw in it, and encoders store it and tag their output with it.
package struct ColorDescription: Hashable, Encodable, Sendable {
    /// Sources are converted to BT.709 alone: see `ColorSpace.conversion`.
    package var space: ColorSpace
    /// The matrix and the range apply to Y′CbCr frames. RGB frames are of full range.
    package var matrix: YCbCrMatrix
    package var range: PictureFormat.Range

    package init(space: ColorSpace, matrix: YCbCrMatrix, range: PictureFormat.Range) {
        self.space = space
        self.matrix = matrix
        self.range = range
    }

    /// BT.709 in limited range, which players assume of HD video.
    package static let sdr = ColorDescription(space: .bt709, matrix: .bt709, range: .limited)
}

/// The planes that a renderer gives a frame in. Samples have 8 bits. Without alpha, the frame lies over black.
package enum FrameFormat: Hashable, Sendable {
    case ycbcr420
    case rgb
    case rgba

    package func pictureFormat(in color: ColorDescription) -> PictureFormat {
        switch self {
        case .ycbcr420: PictureFormat(model: .ycbcr(color.matrix), range: color.range, chroma: .quarter)
        case .rgb: .rgb
        case .rgba: .rgba
        }
    }
}
