import BipackCore

typealias Paint = SIMD3<Float>
typealias Spot = SIMD2<Float>

func paint(_ hex: UInt32) -> Paint { Paint(Color(hex: hex).rgb) }
func mix(_ a: Paint, _ b: Paint, _ share: Float) -> Paint { a + (b - a) * share.clamped(to: 0...1) }
func length(_ spot: Spot) -> Float { (spot * spot).sum().squareRoot() }

func hashedRandom(_ seed: Int) -> Float { Float(BipackCore.hashedRandom(seed)) }

/// A picture that is drawn with soft-edged shapes. Whatever its size, it is 1280 units wide.
final class Canvas {
    private let size: PixelSize
    private let unit: Float
    private var pixels: [Paint]

    init(_ size: PixelSize) {
        self.size = size
        unit = Float(size.width) / 1280
        pixels = Array(repeating: .zero, count: size.area)
    }

    /// Changes every pixel between two corners.
    @inline(__always)
    func change(from corner: Spot = .zero, to opposite: Spot = [1280, 720], _ body: (Spot, inout Paint) -> Void) {
        let pixel = { (value: Float, limit: Int) in Int(value * self.unit).clamped(to: 0...limit) }
        pixels.withUnsafeMutableBufferPointer { pixels in
            for y in pixel(corner.y, size.height)..<pixel(opposite.y + 1, size.height) {
                for x in pixel(corner.x, size.width)..<pixel(opposite.x + 1, size.width) {
                    body(Spot(Float(x) + 0.5, Float(y) + 0.5) / unit, &pixels[y * size.width + x])
                }
            }
        }
    }

    func ellipse(at center: Spot, _ radii: Spot, _ color: Paint, softness: Float = 1, opacity: Float = 1) {
        change(from: center - radii - softness, to: center + radii + softness) { spot, pixel in
            let outside = (length((spot - center) / radii) - 1) * radii.min()
            pixel = mix(pixel, color, (0.5 - outside / softness).clamped(to: 0...1) * opacity)
        }
    }

    /// A line with round ends.
    func stroke(from start: Spot, to end: Spot, radius: Float, _ color: Paint, opacity: Float = 1) {
        let along = end - start
        let squaredLength = max(1e-6, (along * along).sum())
        change(from: pointwiseMin(start, end) - radius - 1, to: pointwiseMax(start, end) + radius + 1) { spot, pixel in
            let share = (((spot - start) * along).sum() / squaredLength).clamped(to: 0...1)
            let outside = length(spot - start - along * share) - radius
            pixel = mix(pixel, color, (0.5 - outside).clamped(to: 0...1) * opacity)
        }
    }

    /// Fills all below a ridge.
    @inline(__always)
    func land(below height: (Float) -> Float, color: (Spot) -> Paint) {
        let heights = (0..<size.width).map { height((Float($0) + 0.5) / unit) }
        change(from: [0, (heights.min() ?? 0) - 1]) { spot, pixel in
            let depth = (spot.y - heights[Int(spot.x * unit)]) * unit
            if depth > -0.5 { pixel = mix(pixel, color(spot), depth + 0.5) }
        }
    }

    func picture(pool: BufferPool) -> Picture {
        let picture = Picture(size: size, format: .rgb, pool: pool)
        for (component, plane) in picture.planes.enumerated() {
            for y in 0..<size.height {
                let row = (plane.base + y * plane.bytesPerRow).assumingMemoryBound(to: UInt8.self)
                for x in 0..<size.width {
                    row[x] = UInt8(pixels[y * size.width + x][component].clamped(to: 0...1) * 255 + 0.5)
                }
            }
        }
        return picture
    }
}
