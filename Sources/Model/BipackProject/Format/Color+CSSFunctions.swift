import BipackCore

extension Color {
    /// `rgb()`, `rgba()`, `hsl()` or `hsla()` in lower case, with commas or with blanks and a slash. As in CSS, a part
    /// outside its range counts as the end of that range.
    init?(cssFunction text: String) {
        guard text.hasSuffix(")"), let open = text.firstIndex(of: "("),
            let parts = Self.arguments(text[open...].dropFirst().dropLast()),
            let alpha = parts.count == 4 ? Self.share(parts[3], of: 1) : 1
        else { return nil }
        let rgb: Components? =
            switch text[..<open] {
            case "rgb", "rgba": Self.components(rgb: parts)
            case "hsl", "hsla": Self.components(hsl: parts)
            default: nil
            }
        guard let rgb else { return nil }
        self.init(rgb: rgb, alpha: alpha)
    }

    /// Three, or four with alpha.
    private static func arguments(_ list: Substring) -> [Substring]? {
        guard !list.contains(",") else {
            let parts = list.split(separator: ",", omittingEmptySubsequences: false).map(\.trimmed)
            return (3...4).contains(parts.count) ? parts : nil
        }
        let halves = list.split(separator: "/", omittingEmptySubsequences: false)
        let color = halves[0].split(whereSeparator: \.isWhitespace)
        return color.count == 3 && halves.count <= 2 ? color + halves.dropFirst().map(\.trimmed) : nil
    }

    private static func share(_ part: Substring, of whole: Double) -> Double? {
        let share =
            part.number(inUnit: "%").map { $0.double / 100 } ?? Rational(decimal: part).map { $0.double / whole }
        return share?.clamped(to: 0...1)
    }

    private static func components(rgb parts: [Substring]) -> Components? {
        let shares = parts.prefix(3).compactMap { share($0, of: 255) }
        return shares.count == 3 ? Components(shares) : nil
    }

    private static func components(hsl parts: [Substring]) -> Components? {
        let degrees = parts[0].number(inUnit: "turn").map { 360 * $0 } ?? parts[0].number(inUnit: "deg")
        guard let hue = degrees ?? Rational(decimal: parts[0]), let saturation = share(parts[1], of: 100),
            let lightness = share(parts[2], of: 100)
        else { return nil }
        let swing = saturation * min(lightness, 1 - lightness)
        // A channel is at its highest within 60° of its own hue, and at its lowest beyond 120°.
        let channels = [0.0, 120, 240].map { own in
            let distance = abs((hue.double - own).remainder(dividingBy: 360))
            return lightness + swing * ((90 - distance) / 30).clamped(to: -1...1)
        }
        return Components(channels)
    }
}
