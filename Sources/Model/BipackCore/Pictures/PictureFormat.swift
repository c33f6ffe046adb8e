/// What the samples of a picture mean. It travels with every picture, so nothing downstream guesses.
package struct PictureFormat: Hashable, Sendable {
    package enum Model: Hashable, Sendable {
        case gray
        case rgb
        case ycbcr(YCbCrMatrix)
    }

    package enum Range: String, Hashable, Encodable, Sendable {
        /// Black is 16 and white 235, at 8 bits.
        case limited
        case full
    }

    package var model: Model
    package var range: Range
    /// From 1 to 16. Up to 8 bits a sample is a byte; above that it is the low bits of a 16-bit word.
    package var bitDepth: Int
    /// Where the samples of the second and third plane lie.
    package var chroma: SampleGrid
    /// Whether a last plane holds alpha, which is of full range.
    package var hasAlpha: Bool
    /// Whether the colour has been multiplied by alpha, as in drawn pictures, EXR, and some TIFF and AVIF.
    package var isPremultiplied = false
    /// Of its R′G′B′ values, unless it has a profile.
    package var space = ColorSpace.bt709
    /// From its R′G′B′ to sRGB, by an ICC profile.
    package var profile: ColorTable?

    package init(
        model: Model, range: Range = .full, bitDepth: Int = 8, chroma: SampleGrid = .full, hasAlpha: Bool = false
    ) {
        self.model = model
        self.range = range
        self.bitDepth = bitDepth
        self.chroma = chroma
        self.hasAlpha = hasAlpha
    }

    package static let rgb = PictureFormat(model: .rgb)
    package static let rgba = PictureFormat(model: .rgb, hasAlpha: true)
    package static let premultipliedRGBA = {
        var format = rgba
        format.isPremultiplied = true
        return format
    }()

    package var bytesPerSample: Int { bitDepth > 8 ? 2 : 1 }
    package var colorPlaneCount: Int { model == .gray ? 1 : 3 }
    package var planeCount: Int { colorPlaneCount + (hasAlpha ? 1 : 0) }

    package func grid(ofPlane plane: Int) -> SampleGrid { isChroma(plane) ? chroma : .full }

    /// The sample that stands for 0 in a plane, and how many steps above it stands 1.
    package func levels(ofPlane plane: Int) -> (zero: Double, span: Double) {
        let count = Double(1 << bitDepth)
        let isLimited = range == .limited && plane < colorPlaneCount
        if isChroma(plane) {
            return (count / 2, isLimited ? count * 224 / 256 : count - 1)
        }
        return isLimited ? (count * 16 / 256, count * 219 / 256) : (0, count - 1)
    }

    /// The samples that may be stored in a plane. A filter's overshoot is clipped to them.
    package func legalSamples(ofPlane plane: Int) -> ClosedRange<Double> {
        guard range == .limited, plane < colorPlaneCount else { return 0...Double((1 << bitDepth) - 1) }
        let (zero, span) = levels(ofPlane: plane)
        let lowest = isChroma(plane) ? zero - span / 2 : zero
        // HDR cameras use the codes above the nominal peak, which BT.2100 allows up to the reserved ones.
        return lowest...(space.isHDR && !isChroma(plane) ? Double((255 << bitDepth) / 256 - 1) : lowest + span)
    }

    private func isChroma(_ plane: Int) -> Bool {
        if case .ycbcr = model { plane == 1 || plane == 2 } else { false }
    }
}

/// Where the samples of one plane lie in the picture: its subsampling and its siting.
package struct SampleGrid: Hashable, Sendable {
    /// Pixels from one sample to the next.
    package var spacing: PixelSize
    /// The place of the first sample.
    package var origin: Point

    package init(spacing: PixelSize, origin: Point) {
        self.spacing = spacing
        self.origin = origin
    }

    /// A sample in the middle of every pixel.
    package static let full = SampleGrid(spacing: PixelSize(1, 1), origin: Point(0.5, 0.5))
    /// The chroma of 4:2:2 video: on the even columns.
    package static let half = SampleGrid(spacing: PixelSize(2, 1), origin: Point(0.5, 0.5))
    /// The chroma of 4:2:0 video: on the even columns, and between each pair of rows.
    package static let quarter = SampleGrid(spacing: PixelSize(2, 2), origin: Point(0.5, 1))

    package func sampleCount(in size: PixelSize) -> PixelSize {
        PixelSize((size.width + spacing.width - 1) / spacing.width, (size.height + spacing.height - 1) / spacing.height)
    }
}
