import BipackCore

extension Picture {
    /// The picture in the middle of a larger one, which is black or, if it has alpha, transparent.
    func padded(to larger: PixelSize, pool: BufferPool) -> Picture {
        let result = Picture(size: larger, format: format, pool: pool)
        let block = format.chroma.spacing
        let width = format.bytesPerSample
        let left = (larger.width - size.width) / 2 / block.width * block.width
        let top = (larger.height - size.height) / 2 / block.height * block.height
        for (index, (source, plane)) in zip(planes, result.planes).enumerated() {
            plane.fill(with: Int(format.levels(ofPlane: index).zero), bytesPerSample: width)
            let spacing = format.grid(ofPlane: index).spacing
            let corner = plane.base + top / spacing.height * plane.bytesPerRow + left / spacing.width * width
            for y in 0..<source.size.height {
                (corner + y * plane.bytesPerRow)
                    .copyMemory(from: source.base + y * source.bytesPerRow, byteCount: source.size.width * width)
            }
        }
        return withExtendedLifetime(owner) { result }
    }
}

extension Picture.Plane {
    fileprivate func fill(with sample: Int, bytesPerSample: Int) {
        let count = size.height * bytesPerRow / bytesPerSample
        if bytesPerSample == 1 {
            base.initializeMemory(as: UInt8.self, repeating: UInt8(sample), count: count)
        } else {
            base.initializeMemory(as: UInt16.self, repeating: UInt16(sample), count: count)
        }
    }
}
