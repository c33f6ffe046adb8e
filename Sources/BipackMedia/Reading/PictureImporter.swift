import BipackCore
import BipackKernelInterface
import BipackKernels
import CFFmpeg

/// Makes upright, planar pictures of decoded frames. Most video is that already, and is passed on without a copy.
final class PictureImporter {
    /// One component of a frame: whole bytes or words, at steps that are counted in samples.
    private struct Component {
        let base: UnsafeMutableRawPointer
        let size: PixelSize
        let xStep: Int
        let yStep: Int
    }

    private let orientation: Orientation
    private let pool = BufferPool()
    private lazy var converter = PixelConverter()

    init(orientation: Orientation) {
        self.orientation = orientation
    }

    func picture(of decoded: Frame) throws -> Picture {
        defer { pool.trim() }
        let format = try PictureFormat(of: decoded)
        let needsConverting = decoded.pixelFormat.descriptor?.pointee.needsConverting == true
        let frame = try needsConverting ? converter.convert(decoded, to: AV_PIX_FMT_RGBA64LE) : decoded
        if let components = components(of: frame, format: format) {
            return upright(components, format: format, owner: frame)
        }
        let unpacked = unpack(frame, format: format)
        let components = unpacked.planes.map {
            Component(base: $0.base, size: $0.size, xStep: 1, yStep: $0.bytesPerRow / format.bytesPerSample)
        }
        return upright(components, format: format, owner: unpacked.owner)
    }

    /// Nil if the samples are not whole bytes or words in this machine's order.
    private func components(of frame: Frame, format: PictureFormat) -> [Component]? {
        guard let pixels = frame.pixelFormat.descriptor?.pointee,
            !pixels.has(AV_PIX_FMT_FLAG_PAL | AV_PIX_FMT_FLAG_BITSTREAM | AV_PIX_FMT_FLAG_BE)
        else { return nil }
        let width = format.bytesPerSample
        let components = pixels.components.prefix(format.planeCount).enumerated().compactMap {
            index, part -> Component? in
            let (step, rowBytes) = (Int(part.step), Int(frame.rowBytes[Int(part.plane)]))
            let fillsItsWord = Int(part.depth) == 8 * width || (step == width && !pixels.sharesPlanes)
            guard part.shift == 0, fillsItsWord, step % width == 0, rowBytes % width == 0,
                let plane = frame.planes[Int(part.plane)]
            else { return nil }
            return Component(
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

    private func upright(_ components: [Component], format stored: PictureFormat, owner: AnyObject) -> Picture {
        if orientation == .upright, components.allSatisfy({ $0.xStep == 1 }) {
            let planes = components.map {
                Picture.Plane(base: $0.base, bytesPerRow: $0.yStep * stored.bytesPerSample, size: $0.size)
            }
            return Picture(format: stored, planes: planes, owner: owner)
        }
        var format = stored
        format.chroma = orientation.upright(stored.chroma, in: components[0].size)
        let picture = Picture(size: orientation.upright(components[0].size), format: format, pool: pool)
        withExtendedLifetime(owner) {
            for (component, plane) in zip(components, picture.planes) {
                copy(component, to: plane, bytesPerSample: format.bytesPerSample)
            }
        }
        return picture
    }

    private func copy(_ source: Component, to plane: Picture.Plane, bytesPerSample: Int) {
        let across = orientation.reversesX ? -source.xStep : source.xStep
        let down = orientation.reversesY ? -source.yStep : source.yStep
        let firstSample =
            (orientation.reversesX ? (source.size.width - 1) * source.xStep : 0)
            + (orientation.reversesY ? (source.size.height - 1) * source.yStep : 0)
        let (xStep, yStep) = orientation.swapsAxes ? (down, across) : (across, down)
        if bytesPerSample == 1 {
            let first = source.base.assumingMemoryBound(to: UInt8.self) + firstSample
            fastestKernels.gather(first, xStep: xStep, yStep: yStep, into: Block(plane))
        } else {
            let first = source.base.assumingMemoryBound(to: UInt16.self) + firstSample
            fastestKernels.gather(first, xStep: xStep, yStep: yStep, into: Block(plane))
        }
    }
}

extension AVPixFmtDescriptor {
    fileprivate var sharesPlanes: Bool { Set(components.map(\.plane)).count < Int(nb_components) }
}
