import BipackCore

extension TextStyle {
    static let keys: [Key<Self>] = [
        Key("font", .fileName, \.font)
            .about("A family, or a font file."),
        Key("fontSize", .positiveLength, \.fontSize)
            .about("The height of the letters."),
        Key("weight", .weight, \.weight)
            .about("400 is regular, and 700 bold.").whenAbsent(JSON(TextBlock.regularWeight)),
        Key("italic", .flag, \.isItalic)
            .about("Whether the letters slant."),
        Key("color", .paint, \.color)
            .about("What the letters are painted with."),
        Key("align", .cases, \.alignment)
            .about("Which side the lines keep to."),
        Key("maxWidth", .positiveLength, \.maxWidth)
            .about("Longer lines wrap."),
        Key("maxLines", .whole(1...10_000), \.maxLines)
            .about("The letters shrink until they fit so many lines."),
        Key("minFontSize", .positiveLength, \.minFontSize)
            .about("Where maxLines stops shrinking the letters, and ends the text with an ellipsis instead."),
        Key("lineHeight", .number(0.1...10), \.lineHeight)
            .about("A factor on the distance between lines."),
        Key("letterSpacing", ValueFormat<Length>.signedLength.animated, \.letterSpacing)
            .about("Room that is added between letters."),
        Key("stroke", .stroke, \.stroke)
            .about("An outline around the letters."),
        Key("background", .color, \.background)
            .about("Fills the text's box."),
        Key("padding", .lengthOrPair(isSigned: false), \.padding)
            .about("Room between the letters and the edges of the box."),
        Key("reveal", .reveal, \.reveal)
            .about("Brings its letters, words or lines in, one after another."),
    ]
}

extension TextSpan {
    static let keys: [Key<Self>] = [
        Key("text", .words, \.text)
            .about("Plain words, and never markup.").required,
        Key("color", .color, \.color)
            .about("Of the letters."),
        Key("font", .fileName, \.font)
            .about("A family, or a font file."),
        Key("fontSize", .positiveLength, \.fontSize)
            .about("The height of the letters."),
        Key("weight", .weight, \.weight)
            .about("400 is regular, and 700 bold."),
        Key("italic", .flag, \.isItalic)
            .about("Whether the letters slant."),
        Key("underline", .flag, \.isUnderlined)
            .about("Whether it is underlined."),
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
    }.holding(spans.traits.type)
}

extension ValueFormat<Stroke> {
    fileprivate static let stroke = ValueFormat(
        "a stroke",
        keys: [
            Key("color", .color, \.color)
                .about("Of the outline."),
            Key("width", .length, \.width)
                .about("How far it reaches outside the letters, which otherwise suits their size."),
        ], start: Stroke())
}

extension ValueFormat<Reveal> {
    private static let pose = ValueFormat<Reveal.Pose>(
        "a reveal's from",
        keys: [
            Key("opacity", .number(0...1), \.opacity)
                .about("From 0 to 1."),
            Key("offset", .point, \.offset)
                .about("From its place. Percentages are of the unit itself."),
            Key("scale", .number(0...20), \.scale)
                .about("A factor on its size."),
            Key("rotation", .angle, \.rotation)
                .about("In degrees, clockwise."),
            Key("blur", .length, \.blur)
                .about("The radius of a blur."),
        ], start: Reveal.Pose())

    fileprivate static let reveal = ValueFormat(
        "a reveal",
        keys: [
            Key("by", .cases, \.unit)
                .about("What comes in at a time."),
            Key("start", .layerMoment, \.start)
                .about("When the first unit begins to come in."),
            Key("stagger", .layerTime, \.stagger)
                .about("How long after one unit the next begins."),
            Key("duration", .layerTime, \.duration)
                .about("How long each unit takes."),
            Key("easing", .easing, \.easing)
                .about("How each speeds up and slows down.").whenAbsent("easeOut"),
            Key("from", pose, \.from)
                .about("How a unit waits for its turn."),
        ], start: Reveal())
}
