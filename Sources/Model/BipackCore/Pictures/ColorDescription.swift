/// The colour of an output's frames. Renderers give them in it, and encoders store it and tag their output with it.
package struct ColorDescription: Hashable, Encodable, Sendable {
    package var space: ColorSpace
    /// The matrix and the range apply to Y′CbCr frames. RGB frames are of full range.
    package var matrix: YCbCrMatrix
    package var range: PictureFormat.Range
    /// Above 8, RGB frames have 16 bits.
    package var bitDepth: Int

    package init(space: ColorSpace, matrix: YCbCrMatrix, range: PictureFormat.Range, bitDepth: Int = 8) {
        self.space = space
        self.matrix = matrix
        self.range = range
        self.bitDepth = bitDepth
    }

    /// With the matrix and the range that players assume of that space.
    package init(space: ColorSpace, bitDepth: Int) {
        self.init(
            space: space, matrix: space.primaries == .bt2020 ? .bt2020 : .bt709, range: .limited, bitDepth: bitDepth)
    }

    package static let sdr = ColorDescription(space: .bt709, bitDepth: 8)
}

/// The planes that a renderer gives a frame in. Without alpha, the frame lies over black.
package enum FrameFormat: Hashable, Sendable {
    case ycbcr420, ycbcr422, ycbcr444, ycbcra444
    case rgb, rgba

    package var hasAlpha: Bool { self == .rgba || self == .ycbcra444 }

    /// Whether its sides must be even.
    package var sharesChroma: Bool { self == .ycbcr420 || self == .ycbcr422 }

    package func pictureFormat(in color: ColorDescription) -> PictureFormat {
        var format = PictureFormat(model: .rgb, bitDepth: color.bitDepth > 8 ? 16 : 8, hasAlpha: hasAlpha)
        if let chroma {
            format = PictureFormat(
                model: .ycbcr(color.matrix), range: color.range, bitDepth: color.bitDepth, chroma: chroma,
                hasAlpha: hasAlpha)
        }
        format.space = color.space
        return format
    }

    /// Nil for RGB.
    private var chroma: SampleGrid? {
        switch self {
        case .ycbcr420: .quarter
        case .ycbcr422: .half
        case .ycbcr444, .ycbcra444: .full
        case .rgb, .rgba: nil
        }
    }
}
