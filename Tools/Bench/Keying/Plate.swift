import BipackCore
import Glibc

/// A drawn person with loose hair, a sheer scarf and a blurred hand.
struct Sitter {
    static let all = [
        Sitter(name: "fair hair, white shirt", hair: 0xD9B677, skin: 0xEBBFA4, shirt: 0xF0F0EB, scarf: 0xBFA8E0),
        Sitter(name: "dark hair, black shirt", hair: 0x2E221C, skin: 0x8A5A40, shirt: 0x141416, scarf: 0xF2F2F2),
        Sitter(name: "red hair, yellow shirt", hair: 0xA04E26, skin: 0xDDAA8A, shirt: 0xE6B840, scarf: 0xE09AAA),
    ]

    let name: String
    private let hair: UInt32
    private let skin: UInt32
    private let shirt: UInt32
    private let scarf: UInt32

    func drawn() -> Cutout {
        var cutout = Cutout()
        let rgb = { (hex: UInt32) in Color(hex: hex).rgb }
        let head = Point(320, 170)
        for strand in 0..<450 {
            let angle = Double.pi * (0.8 + 1.4 * hashedRandom(strand))
            let curl = 0.35 * (hashedRandom(strand + 1000) - 0.5)
            let color = rgb(hair) * (0.6 + 0.4 * hashedRandom(strand + 2000))
            var spot = head + 50 * Point(cos(angle), sin(angle))
            for piece in 0..<4 + Int(10 * hashedRandom(strand + 3000)) {
                let next = spot + 6 * Point(cos(angle + curl * Double(piece)), sin(angle + curl * Double(piece)))
                cutout.stroke(from: spot, to: next, radius: 0.4, color)
                spot = next
            }
        }
        cutout.stroke(from: [205, 330], to: [130, 430], radius: 55, rgb(scarf)) { 0.45 + 0.15 * sin(($0.x + $0.y) / 9) }
        cutout.stroke(from: [320, 360], to: [320, 480], radius: 110, rgb(shirt))
        cutout.stroke(from: [400, 350], to: [510, 380], radius: 28, rgb(shirt))
        cutout.stroke(from: [520, 350], to: [540, 250], radius: 20, rgb(skin), softness: 26)
        cutout.stroke(from: head - [0, 8], to: head + [0, 35], radius: 56, rgb(skin))
        return cutout
    }
}

/// A subject before an unevenly lit screen, with spill along its edge.
struct Plate {
    static let screens: [UInt32] = [0x10B048, 0x6EDCA0, 0x24805F, 0x2448D0]

    private let colors: [Components]

    /// - Parameter isRough: Whether the screen has creases, and a hard shadow that touches the subject.
    init(of subject: Cutout, screen: UInt32, isRough: Bool) {
        let inside = subject.blurredAlpha(reach: 9)
        let shadow = subject.blurredAlpha(reach: 4, movedBy: (38, 12))
        colors = subject.pixels.indices.map { index in
            let place = Cutout.place(of: index)
            let distance = ((place - [260, 190]) / [480, 420]).length
            let lit = Color(hex: screen).rgb * (1 - 0.3 * distance * distance)
            let creases = 0.04 * (sin(place.x / 3.1 + sin(place.y / 47)) + sin(place.x / 5.3 - place.y / 61))
            let behind = isRough ? lit * (1 - 0.45 * shadow[index]) * (1 + creases) : lit
            let pixel = subject.pixels[index]
            let own = Components(pixel.x, pixel.y, pixel.z)
            let spill = 0.2 * pixel.w * (1 - inside[index])
            return own + spill * (pixel.w * lit - own) + (1 - pixel.w) * behind
        }
    }

    /// As RGB bytes, with noise whose deviation is 2 levels.
    func filmed(frame: Int) -> [UInt8] {
        (0..<3 * colors.count).map { sample in
            let seed = 2 * (sample + 3 * colors.count * frame)
            let noise = 4.9 * (hashedRandom(seed) - hashedRandom(seed + 1))
            return UInt8((255 * colors[sample / 3][sample % 3] + noise).rounded().clamped(to: 0...255))
        }
    }
}
