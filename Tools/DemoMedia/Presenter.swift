import Glibc

/// Someone who talks and waves before an unevenly lit green screen, with fine hair, motion blur and camera noise.
enum Presenter {
    private static let skin = paint(0xE8B48F)
    private static let hair = paint(0x5A3220)
    private static let jumper = paint(0xF2B33D)
    private static let ink = paint(0x2A1A18)

    static func draw(on canvas: Canvas, at time: Float) {
        drawScreen(on: canvas)
        drawFigure(on: canvas, at: time)
        addNoise(to: canvas, at: time)
    }

    static func drawScreen(on canvas: Canvas) {
        canvas.change { spot, pixel in
            pixel = paint(0x1FB455) * (1.05 - 0.3 * length((spot - [560, 300]) / [900, 700]))
        }
    }

    static func drawFigure(on canvas: Canvas, at time: Float) {
        let head = Spot(640 + 7 * sin(1.3 * time), 270 + 3 * sin(2.1 * time))
        drawHair(around: head, on: canvas, at: time)
        drawArm(on: canvas, at: time)
        canvas.stroke(from: [535, 490], to: [492, 740], radius: 40, jumper * 0.9)
        canvas.stroke(from: [640, 540], to: [640, 760], radius: 128, jumper)
        canvas.ellipse(at: [640, 424], [56, 34], paint(0xFAFAF7))
        canvas.stroke(from: head + [0, 60], to: [640, 410], radius: 33, skin * 0.88)
        drawFace(at: head, on: canvas, at: time)
    }

    static func addNoise(to canvas: Canvas, at time: Float) {
        let frame = Int(time * 1000)
        canvas.change { spot, pixel in
            pixel += (hashedRandom(Int(spot.x) + 1280 * Int(spot.y) + 999_983 * frame) - 0.5) / 70
        }
    }

    private static func drawHair(around head: Spot, on canvas: Canvas, at time: Float) {
        for strand in 0..<700 {
            let angle = Float.pi * (0.8 + 1.4 * hashedRandom(strand))
            let curl = 0.9 * (hashedRandom(strand + 1000) - 0.5) + 0.08 * sin(2 * time + angle)
            var spot = head + 95 * Spot(cos(angle), sin(angle))
            for piece in 0..<3 + Int(6 * hashedRandom(strand + 2000)) {
                let heading = angle + curl * Float(piece)
                let next = spot + 9 * Spot(cos(heading), sin(heading))
                canvas.stroke(from: spot, to: next, radius: 0.6, hair * (0.7 + 0.7 * hashedRandom(strand + 3000)))
                spot = next
            }
        }
        canvas.ellipse(at: head + [0, -8], [116, 118], hair, softness: 14)
    }

    private static func drawArm(on canvas: Canvas, at time: Float) {
        let elbow = Spot(845, 545)
        // Several instants of one exposure, each covering its share of what is there already.
        for instant in 0..<6 {
            let angle = 0.3 + 0.3 * sin(7 * (time + Float(instant) / 360))
            let along = Spot(sin(angle), -cos(angle))
            let wrist = elbow + 135 * along
            canvas.stroke(from: wrist, to: wrist + 34 * along, radius: 27, skin, opacity: 0.55)
            for finger in 0..<5 {
                let spread = angle + [-1.15, -0.36, -0.1, 0.16, 0.44][finger]
                let tip = wrist + 22 * along + (finger == 0 ? 54 : 74) * Spot(sin(spread), -cos(spread))
                canvas.stroke(from: wrist + 22 * along, to: tip, radius: 8, skin, opacity: 0.55)
            }
            canvas.stroke(from: elbow, to: wrist - 22 * along, radius: 33, jumper * 0.95, opacity: 0.6)
        }
        canvas.stroke(from: [735, 485], to: elbow, radius: 38, jumper * 0.9)
    }

    private static func drawFace(at head: Spot, on canvas: Canvas, at time: Float) {
        canvas.ellipse(at: head + [0, 10], [84, 98], skin)
        canvas.ellipse(at: head + [-26, -76], [68, 32], hair)
        canvas.ellipse(at: head + [48, -66], [42, 30], hair)
        let isBlinking = time.truncatingRemainder(dividingBy: 2.6) > 2.47
        for side in [Float(-1), 1] {
            canvas.ellipse(at: head + [50 * side, 38], [15, 11], paint(0xE98A7A), softness: 16, opacity: 0.55)
            canvas.ellipse(at: head + [32 * side, 2], [8, isBlinking ? 1.5 : 10], ink)
            canvas.ellipse(at: head + [32 * side + 3, -2], [2.5, 2.5], .one, opacity: isBlinking ? 0 : 1)
            canvas.stroke(from: head + [22 * side, -27], to: head + [44 * side, -28], radius: 2.5, hair)
        }
        canvas.ellipse(at: head + [0, 28], [9, 6], skin * 0.88, softness: 3)
        let opening = Float(Sounds.voiceLevel(at: Double(time)))
        canvas.ellipse(at: head + [0, 56], [25, 12 + 9 * opening], paint(0x8C2F34))
        canvas.ellipse(at: head + [0, 46], [30, 11], skin)
    }
}
