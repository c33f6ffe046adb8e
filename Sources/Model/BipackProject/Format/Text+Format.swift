import BipackCore

extension TextStyle {
    static let keys: [Key<Self>] = [
        Key("font", .fileName, \.font),
        Key("fontSize", .positiveLength, \.fontSize),
        Key("weight", .weight, \.weight).whenAbsent(JSON(TextBlock.regularWeight)),
        Key("italic", .flag, \.isItalic),
        Key("color", .paint, \.color),
        Key("align", .cases, \.alignment),
        Key("maxWidth", .positiveLength, \.maxWidth),
        Key("maxLines", .whole(1...10_000), \.maxLines),
        Key("minFontSize", .positiveLength, \.minFontSize),
        Key("lineHeight", .number(0.1...10), \.lineHeight),
        Key("letterSpacing", ValueFormat<Length>.signedLength.animated, \.letterSpacing),
        Key("stroke", .stroke, \.stroke),
        Key("background", .color, \.background),
        Key("padding", .lengthOrPair(isSigned: false), \.padding),
        Key("reveal", .reveal, \.reveal),
    ]
}

extension TextSpan {
    static let keys: [Key<Self>] = [
        Key("text", .words, \.text).required, Key("color", .color, \.color), Key("font", .fileName, \.font),
        Key("fontSize", .positiveLength, \.fontSize), Key("weight", .weight, \.weight),
        Key("italic", .flag, \.isItalic), Key("underline", .flag, \.isUnderlined),
    ]
}

extension ValueFormat<String> {
    /// Each of its line breaks is one byte.
    static let words = ValueFormat(
        "text in quotes, up to \(Limits.textCharacters) characters",
        schema: ["type": "string", "maxLength": JSON(Limits.textCharacters)]
    ) { json in
        guard let text = json.string, text.unicodeScalars.count <= Limits.textCharacters else { return nil }
        return text.utf8.contains(13) ? text.lines.joined(separator: "\n") : text
    }
}

extension ValueFormat<[TextSpan]> {
    private static let plain = ValueFormat<String>.words.map { TextSpan(text: $0) }

    private static let spans: ValueFormat = plain.or(object: .init("a span", keys: TextSpan.keys, start: TextSpan()))
        .list(of: "texts and spans", count: 0...Limits.textCharacters)
        .checked { spans, node in
            guard spans.reduce(0, { $0 + $1.text.unicodeScalars.count }) > Limits.textCharacters else { return spans }
            node.report("is past the limit of \(Limits.textCharacters) characters")
            return nil
        }

    static let richText = ValueFormat(
        allowed: plain.allowed + ", or a list of such texts and spans", schema: .anyOf(plain.schema, spans.schema)
    ) { node in
        node.json.elements == nil ? plain.read(node).map { [$0] } : spans.read(node)
    }
}

extension ValueFormat<Stroke> {
    fileprivate static let stroke = ValueFormat(
        "a stroke", keys: [Key("color", .color, \.color), Key("width", .length, \.width)], start: Stroke())
}

extension ValueFormat<Reveal> {
    private static let pose = ValueFormat<Reveal.Pose>(
        "a reveal's from",
        keys: [
            Key("opacity", .number(0...1), \.opacity), Key("offset", .point, \.offset),
            Key("scale", .number(0...20), \.scale), Key("rotation", .angle, \.rotation), Key("blur", .length, \.blur),
        ], start: Reveal.Pose())

    fileprivate static let reveal = ValueFormat(
        "a reveal",
        keys: [
            Key("by", .cases, \.unit), Key("start", .layerMoment, \.start), Key("stagger", .layerTime, \.stagger),
            Key("duration", .layerTime, \.duration), Key("easing", .easing, \.easing).whenAbsent("easeOut"),
            Key("from", pose, \.from),
        ], start: Reveal())
}
