import BipackCore
import BipackImages
import BipackKernels
import CFFmpeg

/// Makes upright, planar pictures of decoded frames. Most video is that already, and is passed on without a copy.
final class PictureImporter {
    /// How far two aspects may differ and still be one: 854×480 and 1920×1088 are both 16:9.
    private static let aspectTolerance = 0.01

    private let track: PictureTrack
    private let pool = BufferPool()
    private lazy var converter = PixelConverter()

    init(track: PictureTrack) {
        self.track = track
    }

    func picture(of frame: Frame) throws -> Picture {
        defer { pool.trim() }
        let picture = try planar(frame)
        // A picture is stretched over the first one's size, so one of another shape gets bars first.
        let shown = track.orientation.upright(try frame.shownSize(pixelAspect: track.pixelAspect))
        let factors = track.facts.size.size / shown.size
        guard factors.max() > (1 + Self.aspectTolerance) * factors.min(), shown != track.facts.size else {
            return picture
        }
        let larger = PixelSize(covering: pointwiseMin(picture.size.size * (factors / factors.min()), [1e9, 1e9]))
        try Limits.check(source: larger)
        return picture.padded(to: larger, pool: pool)
    }

    private func planar(_ decoded: Frame) throws -> Picture {
        let format = try track.color.format(of: decoded)
        let needsConverting = decoded.pixelFormat.descriptor?.pointee.needsConverting == true
        let frame = try needsConverting ? converter.convert(decoded, to: AV_PIX_FMT_RGBA64LE) : decoded
        if let components = components(of: frame, format: format) {
            return upright(components, format: format, owner: frame)
        }
        let unpacked = unpack(frame, format: format)
        let components = unpacked.planes.map {
            StoredComponent(base: $0.base, size: $0.size, xStep: 1, yStep: $0.bytesPerRow / format.bytesPerSample)
        }
        return upright(components, format: format, owner: unpacked.owner)
    }

    /// Nil if the samples are not whole bytes or words in this machine's order.
    private func components(of frame: Frame, format: PictureFormat) -> [StoredComponent]? {
        guard let pixels = frame.pixelFormat.descriptor?.pointee,
            !pixels.has(AV_PIX_FMT_FLAG_PAL | AV_PIX_FMT_FLAG_BITSTREAM | AV_PIX_FMT_FLAG_BE)
        else { return nil }
        let width = format.bytesPerSample
        let components = pixels.components.prefix(format.planeCount).enumerated().compactMap {
            index, part -> StoredComponent? in
            let step = Int(part.step)
            let rowBytes = Int(frame.rowBytes[Int(part.plane)])
            let fillsItsWord = Int(part.depth) == 8 * width || (step == width && !pixels.sharesPlanes)
            guard part.shift == 0, fillsItsWord, step % width == 0, rowBytes % width == 0,
                let plane = frame.planes[Int(part.plane)]
            else { return nil }
            return StoredComponent(
                base: plane + Int(part.offset), size: format.grid(ofPlane: index).sampleCount(in: frame.size),
                xStep: step / width, yStep: rowBytes / width)
        }
        return components.count == format.planeCount ? components : nil
    }

    /// The slow way that reads any layout: palettes, bits, and words in the other byte order.
    private func unpack(_ frame: Frame, format: PictureFormat) -> Picture {
        let picture = Picture(size: frame.size, format: format, pool: pool)
        let hasPalette = frame.pixelFormat == AV_PIX_FMT_PAL8
        let sources = UnsafeMutableRawPointer(frame.planes).assumingMemoryBound(to: UnsafePointer<UInt8>?.self)
        var line = [UInt16](repeating: 0, count: frame.size.width)
        for (index, plane) in picture.planes.enumerated() {
            let shift = [16, 8, 0, 24][index]
            let table = hasPalette ? frame.palette.map { UInt8(truncatingIfNeeded: $0 >> shift) } : Array(0...255)
            for y in 0..<plane.size.height {
                av_read_image_line2(
                    &line, sources, frame.rowBytes, frame.pixelFormat.descriptor, 0, Int32(y),
                    hasPalette ? 0 : Int32(index), Int32(plane.size.width), 0, 2)
                let row = plane.base + y * plane.bytesPerRow
                if format.bytesPerSample == 2 {
                    row.copyMemory(from: line, byteCount: 2 * plane.size.width)
                    continue
                }
                for x in 0..<plane.size.width {
                    row.storeBytes(of: table[Int(line[x] & 255)], toByteOffset: x, as: UInt8.self)
                }
            }
        }
        return picture
    }

    private func upright(_ components: [StoredComponent], format: PictureFormat, owner: AnyObject) -> Picture {
        guard track.orientation == .upright, components.allSatisfy({ $0.xStep == 1 }) else {
            return withExtendedLifetime(owner) {
                Picture(gathering: components, format: format, orientation: track.orientation, pool: pool)
            }
        }
        let planes = components.map {
            Picture.Plane(
                base: UnsafeMutableRawPointer(mutating: $0.base), bytesPerRow: $0.yStep * format.bytesPerSample,
                size: $0.size)
        }
        return Picture(format: format, planes: planes, owner: owner)
    }
}

extension AVPixFmtDescriptor {
    fileprivate var sharesPlanes: Bool { Set(components.map(\.plane)).count < Int(nb_components) }
}
