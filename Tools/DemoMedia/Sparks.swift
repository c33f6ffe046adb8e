import BipackCore
import Glibc

/// Fireworks, as a colour clip over black and its matte.
enum Sparks {
    static let bursts: [(time: Float, center: Spot, color: UInt32)] = [
        (0.1, [260, 210], 0xFFC247), (0.55, [1020, 170], 0xFF5C8A), (1, [640, 130], 0x6FE3FF),
        (1.3, [1120, 320], 0xFFE9A8),
    ]

    static func draw(_ canvas: Canvas, at time: Float, asMatte: Bool) {
        canvas.change { _, pixel in pixel = .zero }
        for (number, burst) in bursts.enumerated() {
            let age = time - burst.time
            guard age > 0, age < 1.7 else { continue }
            let color = asMatte ? .one : mix(.one, paint(burst.color), age * 4)
            canvas.ellipse(at: burst.center, [60, 60], color, softness: 120, opacity: 0.6 * exp(-7 * age))
            for spark in 0..<170 {
                let seed = 3 * (1000 * number + spark)
                let heading = 2 * Float.pi * hashedRandom(seed)
                let velocity = Spot(cos(heading), sin(heading)) * 210 * hashedRandom(seed + 1).squareRoot()
                let place = { (age: Float) in
                    burst.center + velocity * (1 - exp(-3.2 * max(0, age))) + [0, 38 * age * age]
                }
                let life = (2.5 * (1 + 0.7 * hashedRandom(seed + 2) - age)).clamped(to: 0...1)
                canvas.stroke(from: place(age - 0.16), to: place(age), radius: 0.9, color, opacity: 0.6 * life)
                canvas.ellipse(at: place(age), [2.2, 2.2], color, softness: 2, opacity: life)
            }
        }
    }
}
