import BipackCore
import CFFmpeg

extension PictureFormat {
    /// What a frame's samples mean once they are in planes. It is read from each frame, since it can change.
    init(of frame: Frame) throws {
        guard let pixels = frame.pixelFormat.descriptor?.pointee, frame.size.area > 0 else {
            throw Problem.failed(nil, "its pictures have no pixel format")
        }
        let hasAlpha = pixels.has(AV_PIX_FMT_FLAG_ALPHA)
        let depth = Int(pixels.comp.0.depth)
        if pixels.needsConverting {
            self.init(model: .rgb, bitDepth: 16, hasAlpha: hasAlpha)
        } else if pixels.has(AV_PIX_FMT_FLAG_PAL) {
            self.init(model: .rgb, hasAlpha: frame.paletteHasAlpha)
        } else if pixels.has(AV_PIX_FMT_FLAG_RGB) {
            self.init(model: .rgb, bitDepth: depth, hasAlpha: hasAlpha)
        } else if pixels.nb_components < 3 {
            let isLimited = frame.raw.pointee.color_range == AVCOL_RANGE_MPEG && depth >= 8
            self.init(model: .gray, range: isLimited ? .limited : .full, bitDepth: depth, hasAlpha: hasAlpha)
        } else {
            let isFull = frame.raw.pointee.color_range == AVCOL_RANGE_JPEG || frame.pixelFormat.name.hasPrefix("yuvj")
            self.init(
                model: .ycbcr(frame.taggedMatrix ?? frame.usualMatrix), range: isFull ? .full : .limited,
                bitDepth: depth, chroma: frame.chromaGrid(pixels), hasAlpha: hasAlpha)
        }
        space = ColorSpace(
            primaries: Int(frame.raw.pointee.color_primaries.rawValue),
            transfer: Int(frame.raw.pointee.color_trc.rawValue))
        // Only float formats hold linear light. Newer FFmpeg also tags a PNG with a gamma of 1 as linear, which few
        // programs honour.
        if space.transfer == .linear, !pixels.has(AV_PIX_FMT_FLAG_FLOAT) {
            space.transfer = .sdr
        }

    }
}

extension AVPixFmtDescriptor {
    /// Whether swscale must convert it to RGB first, because its components are not integers of one depth.
    var needsConverting: Bool {
        has(AV_PIX_FMT_FLAG_FLOAT) || has(AV_PIX_FMT_FLAG_BAYER) || comp.0.depth > 16
            || components.contains { $0.depth != comp.0.depth }
            || ["xyz", "monow"].contains { String(cString: name).hasPrefix($0) }
    }
}

extension Frame {
    /// The 256 colours of a palette picture, as 0xAARRGGBB.
    var palette: UnsafeBufferPointer<UInt32> {
        UnsafeBufferPointer(start: UnsafeRawPointer(planes[1])?.assumingMemoryBound(to: UInt32.self), count: 256)
    }

    var hasUnknownMatrix: Bool {
        taggedMatrix == nil
            && ![AVCOL_SPC_UNSPECIFIED, AVCOL_SPC_RGB, AVCOL_SPC_RESERVED].contains(raw.pointee.colorspace)
    }

    /// Its size in square pixels, before it is rotated upright.
    ///
    /// - Parameter pixelAspect: The container's, which overrides the frame's own.
    func shownSize(pixelAspect: Rational?) throws -> PixelSize {
        let aspect = pixelAspect ?? Rational(positive: raw.pointee.sample_aspect_ratio) ?? 1
        let shown = PixelSize(max(1, (Rational(size.width) * aspect).rounded), size.height)
        guard Double(shown.width) <= Limits.length else {
            throw Problem.failed(nil, "its pixels are \(aspect) times as wide as high, which cannot be right")
        }
        return shown
    }

    fileprivate var paletteHasAlpha: Bool { palette.contains { $0 >> 24 != 255 } }

    fileprivate var taggedMatrix: YCbCrMatrix? { YCbCrMatrix(tagged: raw.pointee.colorspace) }

    /// What players assume of untagged video.
    fileprivate var usualMatrix: YCbCrMatrix { size.width >= 1280 || size.height > 576 ? .bt709 : .bt601 }

    fileprivate func chromaGrid(_ pixels: AVPixFmtDescriptor) -> SampleGrid {
        let spacing = PixelSize(1 << Int(pixels.log2_chroma_w), 1 << Int(pixels.log2_chroma_h))
        // From 0 on the first pixel of a sample's block to 1 on its last.
        let siting: Point =
            switch raw.pointee.chroma_location {
            case AVCHROMA_LOC_CENTER: [0.5, 0.5]
            case AVCHROMA_LOC_TOPLEFT: [0, 0]
            case AVCHROMA_LOC_TOP: [0.5, 0]
            case AVCHROMA_LOC_BOTTOMLEFT: [0, 1]
            case AVCHROMA_LOC_BOTTOM: [0.5, 1]
            default: [0, 0.5]
            }
        return SampleGrid(spacing: spacing, origin: 0.5 + siting * (spacing.size - 1))
    }
}
