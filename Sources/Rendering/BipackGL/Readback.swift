import BipackCore
import BipackKernelInterface
import CGL

/// Converts a canvas to the output's planes on the device, and reads them back asynchronously.
final class Readback {
    /// A read that has been started: the planes go into one buffer, one after another.
    struct Transfer {
        fileprivate let buffer: GLuint
        fileprivate let picture: Picture
    }

    private let context: Context
    private let pool = BufferPool()
    private var idleBuffers: [GLuint] = []

    init(_ context: Context) { self.context = context }

    /// - Parameter size: Beyond the canvas, its last row and column repeat.
    func begin(_ canvas: Texture, size: PixelSize, format: PictureFormat, isDithered: Bool = false) throws -> Transfer {
        let gl = context.gl
        let picture = Picture(size: size, format: format, pool: pool)
        // Four bytes to a texel, since that is the one form that every device can read back.
        let packed = try picture.planes.enumerated().map { index, plane in
            let texels = PixelSize(plane.bytesPerRow / 4, plane.size.height)
            let term = Self.term(for: index, of: format, from: canvas, isDithered: isDithered)
            return try context.stored(term, size: texels, format: .fourBytes)
        }
        var buffer = idleBuffers.popLast() ?? 0
        if buffer == 0 { gl.genBuffers(1, &buffer) }
        gl.bindBuffer(GLenum(GL_PIXEL_PACK_BUFFER), buffer)
        gl.bufferData(GLenum(GL_PIXEL_PACK_BUFFER), picture.byteCount, nil, GLenum(GL_STREAM_READ))
        var offset = 0
        for (texture, plane) in zip(packed, picture.planes) {
            context.attach(texture)
            gl.readPixels(
                0, 0, GLsizei(texture.size.width), GLsizei(texture.size.height), GLenum(GL_RGBA),
                GLenum(GL_UNSIGNED_BYTE),
                UnsafeMutableRawPointer(bitPattern: offset))
            offset += plane.byteCount
        }
        gl.flush()
        pool.trim()
        return Transfer(buffer: buffer, picture: picture)
    }

    /// Waits for the device.
    func finish(_ transfer: Transfer) -> Picture {
        let gl = context.gl
        let target = GLenum(GL_PIXEL_PACK_BUFFER)
        idleBuffers.append(transfer.buffer)
        gl.bindBuffer(target, transfer.buffer)
        // A failure to map is GL's error, which the context throws.
        guard var bytes = gl.mapBuffer(target, 0, transfer.picture.byteCount, GLbitfield(GL_MAP_READ_BIT)) else {
            return transfer.picture
        }
        for plane in transfer.picture.planes {
            plane.base.copyMemory(from: bytes, byteCount: plane.byteCount)
            bytes += plane.byteCount
        }
        _ = gl.unmapBuffer(target)
        return transfer.picture
    }

    private static func term(for plane: Int, of format: PictureFormat, from canvas: Texture, isDithered: Bool) -> Term {
        let (zero, span) = format.levels(ofPlane: plane)
        let legal = format.legalSamples(ofPlane: plane)
        let coding = SIMD4(zero, span, legal.lowerBound, legal.upperBound)
        let form = Point(4 / Double(format.bytesPerSample), isDithered && plane < 3 ? Double(Dither.amplitude) : 0)
        let fromRGB = if case .ycbcr(let matrix) = format.model { matrix.fromRGB } else { ColorMatrix(scaling: .one) }
        let weights = plane < 3 ? SIMD4([fromRGB.first, fromRGB.second, fromRGB.third][plane], 0) : [0, 0, 0, 1]
        let spacing = format.grid(ofPlane: plane).spacing
        guard spacing.width == 1 else {
            return Term("chromaPlane", canvas, weights, Double(spacing.height), coding, form)
        }
        return Term("fullPlane", canvas, weights, format.hasAlpha && !format.isPremultiplied, coding, form)
    }
}

extension Picture.Plane {
    fileprivate var byteCount: Int { bytesPerRow * size.height }
}

extension Picture {
    fileprivate var byteCount: Int { planes.reduce(0) { $0 + $1.byteCount } }
}
