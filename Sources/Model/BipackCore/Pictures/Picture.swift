/// A picture in memory, one plane for each component. Whoever makes it fills it; once shared, it is only read.
package struct Picture: @unchecked Sendable {
    /// Rows of samples. The memory lives as long as the picture that it came from.
    package struct Plane {
        package let base: UnsafeMutableRawPointer
        /// Bytes from one row to the next. It may be more than a row, or negative.
        package let bytesPerRow: Int
        package let size: PixelSize

        package init(base: UnsafeMutableRawPointer, bytesPerRow: Int, size: PixelSize) {
            self.base = base
            self.bytesPerRow = bytesPerRow
            self.size = size
        }
    }

    package let format: PictureFormat
    /// Y′, Cb, Cr or R, G, B or grey alone; then alpha.
    package let planes: [Plane]
    /// Keeps the memory alive.
    package let owner: AnyObject

    package var size: PixelSize { planes[0].size }

    /// Wraps memory that `owner` keeps alive.
    package init(format: PictureFormat, planes: [Plane], owner: AnyObject) {
        precondition(planes.count == format.planeCount, "the planes must match the format")
        self.format = format
        self.planes = planes
        self.owner = owner
    }

    /// A picture whose samples are not yet set.
    package init(size: PixelSize, format: PictureFormat, pool: BufferPool) {
        let sizes = (0..<format.planeCount).map { format.grid(ofPlane: $0).sampleCount(in: size) }
        let (planes, buffer) = pool.planes(of: sizes, bytesPerSample: format.bytesPerSample)
        self.init(format: format, planes: planes, owner: buffer)
    }

    /// One sample as it is stored. For spot checks: far too slow for a pixel loop.
    package func sample(plane: Int, x: Int, y: Int) -> Int {
        let plane = planes[plane]
        precondition((0..<plane.size.width).contains(x) && (0..<plane.size.height).contains(y), "outside the plane")
        let address = plane.base + y * plane.bytesPerRow + x * format.bytesPerSample
        return withExtendedLifetime(owner) {
            format.bytesPerSample == 1 ? Int(address.load(as: UInt8.self)) : Int(address.load(as: UInt16.self))
        }
    }
}
