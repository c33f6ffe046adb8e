import BipackCore
import BipackKernels

/// A picture in memory: rows of pixels from the top, in sRGB with straight alpha.
public struct Bitmap: Hashable, Sendable {
    /// Four bytes, in this order in memory.
    public struct Pixel: Hashable, Sendable, BitwiseCopyable {
        /// From 0 to 255.
        public var red, green, blue, alpha: UInt8

        /// Opaque unless told otherwise.
        @inlinable public init(red: UInt8, green: UInt8, blue: UInt8, alpha: UInt8 = 255) {
            self.red = red
            self.green = green
            self.blue = blue
            self.alpha = alpha
        }

        /// Transparent.
        @inlinable public static var clear: Pixel { Pixel(red: 0, green: 0, blue: 0, alpha: 0) }
    }

    /// In pixels.
    public let width, height: Int
    @usableFromInline var storage: [Pixel]

    /// All of one colour. A negative side counts as 0.
    public init(width: Int, height: Int, filledWith pixel: Pixel = .clear) {
        self.width = max(0, width)
        self.height = max(0, height)
        storage = Array(repeating: pixel, count: self.width * self.height)
    }

    /// Row after row, with nothing between them.
    @inlinable public var pixels: [Pixel] { storage }

    /// One pixel. Outside the picture it reads as transparent, and setting it does nothing.
    @inlinable public subscript(x: Int, y: Int) -> Pixel {
        get { x >= 0 && x < width && y >= 0 && y < height ? storage[y * width + x] : .clear }
        set {
            guard x >= 0, x < width, y >= 0, y < height else { return }
            storage[y * width + x] = newValue
        }
    }

    /// Replaces every pixel by what `change` makes of it.
    @inlinable public mutating func updatePixels(_ change: (_ pixel: Pixel, _ x: Int, _ y: Int) throws -> Pixel)
        rethrows
    {
        for y in 0..<height {
            for x in 0..<width {
                storage[y * width + x] = try change(storage[y * width + x], x, y)
            }
        }
    }

    /// Lends the bytes, `4 × width` to a row, to a library that draws or reads them.
    public mutating func withUnsafeMutableBytes<Result>(_ body: (UnsafeMutableRawBufferPointer) throws -> Result)
        rethrows
        -> Result
    {
        try storage.withUnsafeMutableBytes(body)
    }
}

extension Bitmap {
    package init(_ picture: Picture) {
        width = picture.size.width
        height = picture.size.height
        storage = Array(unsafeUninitializedCapacity: picture.size.area) { pixels, count in
            picture.interleave(into: UnsafeMutableRawBufferPointer(pixels))
            count = picture.size.area
        }
    }

    /// An empty one is a transparent pixel.
    func picture() -> Picture {
        guard !storage.isEmpty else { return Bitmap(width: 1, height: 1).picture() }
        return Picture(
            interleaved: storage, size: PixelSize(width, height), bytesPerRow: 4 * width, format: .rgba,
            pool: BufferPool())
    }
}
