import BipackCore

/// A picture with alpha, premultiplied and from 0 to 1.
struct Cutout {
    typealias Pixel = SIMD4<Double>

    static let size = PixelSize(640, 480)

    var pixels = [Pixel](repeating: .zero, count: Cutout.size.area)

    static func place(of index: Int) -> Point { Point(Double(index % size.width), Double(index / size.width)) + 0.5 }

    /// Lays a line with round ends over it.
    ///
    /// - Parameters:
    ///   - softness: The width of its edge.
    ///   - opacity: Of each place.
    mutating func stroke(
        from start: Point, to end: Point, radius: Double, _ color: Components, softness: Double = 1,
        opacity: (Point) -> Double = { _ in 1 }
    ) {
        let box = PixelRect(covering: Rect(around: [start, end]).grown(by: radius + softness))
            .intersection(PixelRect(size: Self.size))
        let along = end - start
        for y in box.rows {
            for index in box.columns.map({ y * Self.size.width + $0 }) {
                let offset = Self.place(of: index) - start
                let share = ((offset * along).sum() / max(1e-6, (along * along).sum())).clamped(to: 0...1)
                let inside = (0.5 - ((offset - share * along).length - radius) / softness).clamped(to: 0...1)
                let alpha = inside * opacity(start + offset)
                pixels[index] = alpha * Pixel(color, 1) + (1 - alpha) * pixels[index]
            }
        }
    }

    /// Its alpha under two box blurs, and moved by whole pixels.
    func blurredAlpha(reach: Int, movedBy shift: (x: Int, y: Int) = (0, 0)) -> [Double] {
        let size = Self.size
        func mean(of values: [Double], across: Bool, shift: Int) -> [Double] {
            values.indices.map { index in
                let sum = (-reach - shift...reach - shift).reduce(0.0) { sum, step in
                    let x = (index % size.width + (across ? step : 0)).clamped(to: 0...size.width - 1)
                    let y = (index / size.width + (across ? 0 : step)).clamped(to: 0...size.height - 1)
                    return sum + values[y * size.width + x]
                }
                return sum / Double(2 * reach + 1)
            }
        }
        let passes = [(true, shift.x), (false, shift.y), (true, 0), (false, 0)]
        return passes.reduce(pixels.map(\.w)) { mean(of: $0, across: $1.0, shift: $1.1) }
    }

    /// The RMS error of straight RGBA bytes against it, over black and over white, in levels of 255.
    func error(of bytes: [UInt8]) -> Double {
        let sum = pixels.indices.reduce(0.0) { sum, index in
            let found = Pixel(SIMD4(bytes[4 * index..<4 * index + 4])) / 255
            let wrong = found.w * Pixel(found.x, found.y, found.z, 1) - pixels[index]
            let overBlack = Components(wrong.x, wrong.y, wrong.z)
            let overWhite = overBlack - wrong.w
            return sum + (overBlack * overBlack + overWhite * overWhite).sum() / 6
        }
        return 255 * (sum / Double(pixels.count)).squareRoot()
    }
}
