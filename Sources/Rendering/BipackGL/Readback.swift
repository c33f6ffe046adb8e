import BipackCore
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
    func begin(_ canvas: Texture, size: PixelSize, format: PictureFormat) throws -> Transfer {
        let gl = context.gl
        let picture = Picture(size: size, format: format, pool: pool)
        // Four samples to a texel, since that is the one form that every device can read back.
        let packed = try picture.planes.enumerated().map { index, plane in
            let texels = PixelSize(plane.bytesPerRow / 4, plane.size.height)
            return try context.stored(Self.term(for: index, of: format, from: canvas), size: texels, format: .fourBytes)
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

    private static func term(for plane: Int, of format: PictureFormat, from canvas: Texture) -> Term {
        let (zero, span) = format.levels(ofPlane: plane)
        let legal = format.legalSamples(ofPlane: plane)
        let coding = SIMD4(zero, span, legal.lowerBound, legal.upperBound)
        guard case .ycbcr(let matrix) = format.model else {
            var weights = SIMD4<Double>.zero
            weights[plane] = 1
            let isStraight = format.hasAlpha && !format.isPremultiplied
            return Term(isStraight ? "straightPlane" : "fullPlane", canvas, weights, coding)
        }
        let fromRGB = matrix.fromRGB
        let weights = SIMD4([fromRGB.first, fromRGB.second, fromRGB.third][plane], 0)
        return Term(plane == 0 ? "fullPlane" : "chromaPlane", canvas, weights, coding)
    }
}

extension Picture.Plane {
    fileprivate var byteCount: Int { bytesPerRow * size.height }
}

extension Picture {
    fileprivate var byteCount: Int { planes.reduce(0) { $0 + $1.byteCount } }
}
