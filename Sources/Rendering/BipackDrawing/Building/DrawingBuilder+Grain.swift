import BipackCore

extension DrawingBuilder {
    /// A larger picture gets larger grains, which look as fine in it and which an encoder can keep.
    private static var mostGrains: Double { 1e6 }

    /// The grains lie in the picture's units, so that a preview shows them as a reduced export would.
    func grained(_ input: Input, amount: Double, seed: Int, at target: Target) throws -> Drawing<B> {
        let whole = input.bounds.size
        let size = PixelSize(
            covering: whole * min(1, (Self.mostGrains / (whole.x * whole.y)).squareRoot(), 16_384 / whole.max()))
        let noise = try backend.plane(0, of: Picture(noiseOf: size, seed: seed, pool: cache.pool))
        let mapping = target.inside(input.bounds, size: size.size).mapping
        return try .grain(input.make(target), noise: noise, mapping, at: target, amount: amount)
    }
}

extension Picture {
    /// Grey, with each sample the sum of two random ones, so that the middle values are the most common.
    fileprivate init(noiseOf size: PixelSize, seed: Int, pool: BufferPool) {
        self.init(size: size, format: PictureFormat(model: .gray), pool: pool)
        let plane = planes[0]
        let start = hashedBits(0, with: seed)
        // Eight samples at a time. Rows are padded to whole words.
        for word in 0..<plane.bytesPerRow / 8 * size.height {
            let first = hashedBits(start, with: 2 * word)
            let second = hashedBits(start, with: 2 * word + 1)
            let sum =
                (first & 0x7F7F_7F7F_7F7F_7F7F) + (second & 0x7F7F_7F7F_7F7F_7F7F)
                + (first >> 7 & 0x0101_0101_0101_0101)
            plane.base.storeBytes(of: sum, toByteOffset: 8 * word, as: UInt64.self)
        }
    }
}
