import Bipack
import BipackCore
import BipackImages

extension Bitmap {
    /// What is transparent lies over a chequerboard.
    func jpeg(quality: Int) throws -> [UInt8] {
        var opaque = self
        if pixels.contains(where: { $0.alpha < 255 }) {
            opaque.updatePixels { pixel, x, y in
                let alpha = Int(pixel.alpha)
                let square = (x / 8 + y / 8).isMultiple(of: 2) ? 72 : 52
                let over = { (value: UInt8) in UInt8((Int(value) * alpha + square * (255 - alpha) + 127) / 255) }
                return Pixel(red: over(pixel.red), green: over(pixel.green), blue: over(pixel.blue))
            }
        }
        return try opaque.pixels.withUnsafeBytes {
            try BipackImages.jpeg(of: $0, size: PixelSize(width, height), quality: quality)
        }
    }
}
