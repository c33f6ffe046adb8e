import Glibc

/// The presenter with one of the faults of a home studio, for the pictures of `docs/keying.md`.
enum BadShot: String, CaseIterable {
    case shadow, room, badge, veil

    func draw(on canvas: Canvas, at time: Float) {
        Presenter.drawScreen(on: canvas)
        switch self {
        case .shadow: Self.drawShadow(on: canvas)
        case .room: Self.drawRoom(on: canvas)
        case .veil: Self.drawVeil(on: canvas)
        case .badge: break
        }
        Presenter.drawFigure(on: canvas, at: time)
        if self == .badge {
            canvas.ellipse(at: [640, 570], [62, 62], paint(0x22A852))
            canvas.stroke(from: [612, 572], to: [668, 572], radius: 7, paint(0xFAFAF7))
        }
        Presenter.addNoise(to: canvas, at: time)
    }

    private static func drawShadow(on canvas: Canvas) {
        canvas.change { spot, pixel in
            let outsideHead = length(spot - [520, 310]) - 125
            let outsideBody = length(Spot(spot.x - 490, min(0, spot.y - 600))) - 170
            let depth = (0.5 - min(outsideHead, outsideBody) / 36).clamped(to: 0...1)
            let creases: Float = 0.03 * sin(spot.x / 11 + sin(spot.y / 90)) + 0.02 * sin(spot.x / 23)
            let shade: Float = depth * depth * (3 - 2 * depth)
            let light: Float = (1 - shade / 2) * (1 + creases)
            pixel *= light
        }
    }

    private static func drawRoom(on canvas: Canvas) {
        canvas.change { spot, pixel in
            let isScreen = spot.x > 190 - spot.y / 24 && spot.x < 1110 && spot.y > 50
            pixel = isScreen ? pixel : paint(0xCDBFAE) * (1 - spot.y / 2400)
        }
        for shelf in [Float(190), 380, 570] {
            canvas.stroke(from: [1120, shelf], to: [1280, shelf], radius: 8, paint(0x6B4A32))
            canvas.stroke(from: [1170, shelf - 34], to: [1225, shelf - 34], radius: 26, paint(0xB5483C))
        }
        canvas.stroke(from: [90, 720], to: [110, 260], radius: 6, paint(0x1C1C20))
        canvas.stroke(from: [110, 260], to: [270, 190], radius: 5, paint(0x1C1C20))
        canvas.ellipse(at: [285, 185], [44, 58], paint(0x1C1C20))
        canvas.ellipse(at: [305, 185], [22, 48], paint(0xFFF6E0))
    }

    private static func drawVeil(on canvas: Canvas) {
        canvas.change(from: [150, 440], to: [640, 720]) { spot, pixel in
            let inside = spot.x - 530 + 1.25 * (spot.y - 440) + 12 * sin(spot.y / 25)
            let sheer = 0.5 + 0.16 * sin(26 * atan2(spot.y - 400, 600 - spot.x))
            pixel = mix(pixel, paint(0xB9A6E8), (inside / 2).clamped(to: 0...1) * sheer)
        }
    }
}
