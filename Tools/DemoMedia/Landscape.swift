import Glibc

/// Ranges of hills that drift past under a sun or a moon.
struct Landscape {
    static let dusk = Landscape(
        sky: 0x2B2A66, horizon: 0xFF9E5E, light: 0xFFE9B8, hills: 0x21163A, sun: [880, 330], stars: 40)
    static let noon = Landscape(
        sky: 0x2F80D8, horizon: 0xD5EEF5, light: 0xFFFFF2, hills: 0x14523A, sun: [300, 130], stars: 0)
    static let night = Landscape(
        sky: 0x040818, horizon: 0x27508A, light: 0xE6EEFF, hills: 0x03060F, sun: [980, 170], stars: 320)

    let sky: UInt32
    let horizon: UInt32
    let light: UInt32
    let hills: UInt32
    let sun: Spot
    let stars: Int

    func draw(on canvas: Canvas, at time: Float) {
        let high = paint(sky)
        let low = paint(horizon)
        let glow = paint(light)
        canvas.change { spot, pixel in
            let height = spot.y / 470
            pixel = mix(mix(high, low, height * height), glow, 0.75 / (1 + length(spot - sun) / 45))
        }
        for star in 0..<stars {
            let spot = Spot(1280 * hashedRandom(3 * star), 330 * hashedRandom(3 * star + 1))
            let twinkle = 0.7 + 0.3 * sin(3 * time + Float(star))
            canvas.ellipse(
                at: spot, Spot(repeating: 0.6 + hashedRandom(3 * star + 2)), .one, opacity: twinkle * (1 - spot.y / 330)
            )
        }
        canvas.ellipse(at: sun, [46, 46], glow, softness: 3)
        for range in 0..<5 {
            drawRange(Float(range), on: canvas, at: time)
        }
    }

    private func drawRange(_ nearness: Float, on canvas: Canvas, at time: Float) {
        let base = 400 + 62 * nearness
        let haze = paint(horizon)
        let color = mix(mix(haze, paint(sky), 0.4), paint(hills), 0.22 + 0.2 * nearness)
        let ridge = { (x: Float) -> Float in
            let along = (x + time * (5 + 5 * nearness * nearness)) / 260 + Float(sky % 7) + 9 * nearness
            let waves = 42 * sin(along) + 20 * sin(2.3 * along + 1) + 9 * abs(sin(5.1 * along)) + 3 * sin(13.7 * along)
            return base + waves * (1 - 0.12 * nearness)
        }
        // Mist lies in the valleys behind each nearer range.
        canvas.land(below: ridge) { mix(color, haze, ($0.y - base) / (330 + 400 * nearness)) }
    }
}
