import BipackCore

extension ValueFormat<Color> {
    private static let names = namedColors.keys.sorted() + ["transparent"]

    /// The names are for editors to complete, and the pattern lets them through in any letter case.
    static let colorSchema = JSON.anyOf(
        .oneOf(names), .text(matching: "#([0-9a-fA-F]{3,4}|[0-9a-fA-F]{6}|[0-9a-fA-F]{8})|[a-z]*[A-Z][a-zA-Z]*"),
        .text(matching: #"([rR][gG][bB]|[hH][sS][lL])[aA]?\(.*\)"#))

    package static let color = ValueFormat(
        "#rgb, #rrggbb, #rrggbbaa, rgb(…), rgba(…), hsl(…), a CSS colour name, transparent", schema: .defined("color"),
        names: names
    ) {
        $0.string.flatMap(Color.init(text:))
    }
}

extension Color {
    init?(text: String) {
        let text = text.lowercased()
        let named = text == "transparent" ? .transparent : namedColors[text].map(Color.init(hex:))
        if let known = named ?? Color(cssFunction: text) {
            self = known
            return
        }
        var digits = text.dropFirst().compactMap { $0.isASCII ? $0.hexDigitValue : nil }
        guard text.hasPrefix("#"), digits.count == text.count - 1, [3, 4, 6, 8].contains(digits.count) else {
            return nil
        }
        if digits.count < 6 {
            digits = digits.flatMap { [$0, $0] }
        }
        let parts = stride(from: 0, to: digits.count, by: 2).map { Double(16 * digits[$0] + digits[$0 + 1]) / 255 }
        self.init(rgb: Components(parts[0], parts[1], parts[2]), alpha: parts.count == 4 ? parts[3] : 1)
    }
}
