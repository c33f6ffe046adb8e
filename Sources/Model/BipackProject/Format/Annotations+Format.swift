import BipackCore

extension ValueFormat<String> {
    /// A file's tags end at a zero. A number, such as a year, stands for its digits.
    fileprivate static let tag = ValueFormat(
        "text in quotes, up to \(Limits.textCharacters) characters",
        schema: ["type": ["string", "number"], "maxLength": JSON(Limits.textCharacters)]
    ) { json in
        json.numberOrText.flatMap {
            $0.unicodeScalars.count <= Limits.textCharacters && !$0.utf8.contains(0) ? $0 : nil
        }
    }

    static let language = ValueFormat(#"a language's code, such as "en", "deu" or "pt-BR""#, schema: ["type": "string"])
    {
        $0.string.flatMap(threeLetterLanguage)
    }
}

extension ValueFormat<[String: String]> {
    static let metadata = ValueFormat(
        "metadata",
        keys: ["title", "artist", "comment", "date"].map { name in
            Key(name, .tag) { $0[name] = $1 }.about("The file's \(name) tag.")
        },
        start: [:])
}

extension ValueFormat<Chapter> {
    static let chapter = ValueFormat(
        "a chapter",
        keys: [
            Key("title", .tag, \.title)
                .about("What players call it.").required,
            Key("start", .instant, \.start)
                .about("When it starts.").required,
        ],
        start: Chapter())
}
