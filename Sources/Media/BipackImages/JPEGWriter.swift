import BipackCore
import CImages

/// A JPEG in memory, made quickly enough for a preview. Its chroma is not subsampled, so text and keys stay sharp.
///
/// - Parameter pixels: Red, green, blue and a byte that is ignored, row after row.
package func jpeg(of pixels: UnsafeRawBufferPointer, size: PixelSize, quality: Int) throws -> [UInt8] {
    precondition(pixels.count >= 4 * size.area, "too few pixels")
    guard let encoder = tjInitCompress() else { throw Problem.failed(nil, "out of memory") }
    var bytes: UnsafeMutablePointer<UInt8>?
    var count: UInt = 0
    defer {
        tjFree(bytes)
        tjDestroy(encoder)
    }
    let result = tjCompress2(
        encoder, pixels.assumingMemoryBound(to: UInt8.self).baseAddress, Int32(size.width), 0, Int32(size.height),
        TJPF_RGBX.rawValue, &bytes, &count, Int32(TJSAMP_444.rawValue), Int32(quality), 0)
    guard result == 0 else {
        throw Problem.failed(nil, "no JPEG can be made: \(String(cString: tjGetErrorStr2(encoder)))")
    }
    return Array(UnsafeBufferPointer(start: bytes, count: Int(count)))
}
