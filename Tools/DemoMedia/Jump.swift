import BipackCore
import Glibc

/// A rider who takes a ramp at dusk, turns a backflip in front of the sun, and lands.
enum Jump {
    static let takeOff: Float = 1.1
    static let landing: Float = 2.1

    private static let speed: Float = 560
    private static let wheelRadius: Float = 27
    private static let ink = paint(0x120B24)
    private static let scenery = Landscape(
        sky: 0x2B2A66, horizon: 0xFF9E5E, light: 0xFFE9B8, hills: 0x3A2456, sun: [640, 235], stars: 30)

    static func draw(on canvas: Canvas, at time: Float) {
        // The camera follows a little more slowly, and has the top of the jump in its middle.
        let camera = 0.62 * speed * (time - 1.6) + speed * 1.6 - 640
        scenery.draw(on: canvas, at: 4 * time)
        drawDust(on: canvas, at: time, camera: camera)
        canvas.land(below: { ground(at: $0 + camera) }, color: { mix(ink, paint(0x2A1840), ($0.y - 500) / 400) })
        let (place, angle) = pose(at: time)
        drawRider(on: canvas, at: place - [camera, 0], angle: angle, roll: time * speed / wheelRadius)
    }

    private static func ground(at x: Float) -> Float {
        let lip = speed * takeOff
        let rise = ((x - lip + 300) / 300).clamped(to: 0...1)
        let drop = ((x - lip - 45) / 70).clamped(to: 0...1)
        let crest = (x - speed * landing + 70) / (x < speed * landing - 70 ? 70 : 250)
        return 630 - 85 * rise * rise * (1 - drop) - 90 * exp(-crest * crest) + 1.5 * sin(x / 13) * sin(x / 31)
    }

    /// The point between the wheels, and the turn in radians clockwise.
    private static func pose(at time: Float) -> (place: Spot, angle: Float) {
        func rolling(at time: Float) -> (place: Spot, angle: Float) {
            let x = speed * time
            let heights = [ground(at: x - 42), ground(at: x + 42)]
            return ([x, (heights[0] + heights[1]) / 2 - wheelRadius], atan2(heights[1] - heights[0], 84))
        }
        guard (takeOff..<landing).contains(time) else { return rolling(at: time) }
        let share = (time - takeOff) / (landing - takeOff)
        let from = rolling(at: takeOff)
        let to = rolling(at: landing)
        let place = from.place + (to.place - from.place) * share - [0, 1200 * share * (1 - share)]
        return (place, from.angle + (to.angle - 2 * .pi - from.angle) * share)
    }

    private static func drawRider(on canvas: Canvas, at place: Spot, angle: Float, roll: Float) {
        func placed(_ spot: Spot) -> Spot {
            place + [spot.x * cos(angle) - spot.y * sin(angle), spot.x * sin(angle) + spot.y * cos(angle)]
        }
        func line(_ spots: [Spot], _ radius: Float, _ color: Paint = ink) {
            for (from, to) in zip(spots, spots.dropFirst()) {
                canvas.stroke(from: placed(from), to: placed(to), radius: radius, color)
            }
        }
        for hub: Spot in [[-44, 0], [44, 0]] {
            let rim = (0...24).map {
                hub + (wheelRadius - 3) * Spot(cos(Float($0) * .pi / 12 + roll), sin(Float($0) * .pi / 12 + roll))
            }
            line(rim, 3.4)
            for spoke in stride(from: 0, to: 12, by: 3) {
                line([rim[spoke], rim[spoke + 12]], 0.7)
            }
        }
        line([[-44, 0], [-8, 2], [30, -36], [-18, -32], [-44, 0]], 2.8)
        line([[44, 0], [26, -54], [18, -57]], 2.8)
        line([[-8, 2], [-21, -40], [-30, -40]], 2.8)
        line([[0, 8], [-10, 8], [4, -30], [-26, -60]], 6)
        line([[-26, -60], [4, -92]], 11.5, paint(0xD81E4A))
        line([[4, -92], [8, -68], [21, -57]], 4.6, paint(0xD81E4A))
        canvas.ellipse(at: placed([16, -109]), [12, 12], ink)
        line([[18, -114], [33, -112]], 2.4)
    }

    private static func drawDust(on canvas: Canvas, at time: Float, camera: Float) {
        for puff in 0..<150 {
            let birth = Float(puff) / 50
            let age = time - birth
            guard (0..<0.9).contains(age), !(takeOff..<landing).contains(birth) else { continue }
            let x = speed * birth - 50
            let drift = Spot(-70 * hashedRandom(2 * puff), -30 - 70 * hashedRandom(2 * puff + 1)) * age
            let radius = 5 + 34 * age
            canvas.ellipse(
                at: [x - camera, ground(at: x) - 2] + drift, [radius, radius], paint(0xFFC9A0), softness: radius,
                opacity: 0.3 * (1 - age / 0.9))
        }
    }
}
