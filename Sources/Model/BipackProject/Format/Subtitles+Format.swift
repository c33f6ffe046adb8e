import BipackCore

extension Layer.Subtitles {
    static let keys: [Key<Self>] = [
        Key("src", .fileName, \.src)
            .about("A file of subtitles, or a transcript."),
        Key("cues", cue.list(of: "cues", count: 0...Limits.captionWords), \.cues)
            .about("Timed texts, in place of a file."),
        Key("corrections", correction.list(of: "corrections", count: 0...Limits.captionWords), \.corrections)
            .about("Words that are shown otherwise than its file has them."),
        Key("sourceStart", .time, \.sourceStart)
            .about("The time of the cues at which the layer, or the followed file, starts."),
        Key("follow", .fileName, \.follows)
            .about("A media file to whose time the cues belong, so that they show wherever the project plays it."),
        Key("maxWords", .whole(1...10_000), \.maxWords)
            .about("Cuts its cues into pages of at most so many words."),
        Key("highlight", highlight) { $0.highlight = $1 }
            .about("Lights the word that is being spoken.").whenAbsent(.bool(false)),
        Key("tags", .cases, \.tags)
            .about("Whether the file's italics, bold, colours and cue positions show."),
        Key("burn", .flag, \.isBurned)
            .about("False makes it a subtitle track of the file, which is not drawn."),
        Key("language", .language, \.language)
            .about("Of a subtitle track: a code such as en or deu."),
    ]

    /// What lit captions have unless they give a `fontSize`: large letters, clear of the buttons that phone apps put at
    /// the bottom.
    private static let litDefaults: JSON = [
        "fontSize": "7%", "weight": "bold", "maxWidth": "84%", "maxWords": JSON(Transcript.wordsOnPage),
        "stroke": ["width": "0.7%"], "margin": ["5%", "15%"],
    ]

    private static let cue = ValueFormat<Cue>(
        "a cue",
        keys: [
            Key("text", .words, \.text)
                .about("Plain words, and never markup.").required,
            Key("start", .time, \.start)
                .about("When it appears.").required,
            Key("end", .time, \.end)
                .about("When it goes.").required,
        ], start: Cue())

    private static let correction = ValueFormat<Correction>(
        "a correction",
        keys: [
            Key("time", .time, \.time)
                .about("A time of the cues at which the word is being spoken.").required,
            Key("word", .words, \.word)
                .about("The word as the file has it, with its punctuation.").required,
            Key("text", .words, \.text)
                .about("What is shown in its place. Empty leaves it out.").required,
        ], start: Correction())

    private static let highlight = ValueFormat<Highlight?>(
        "true, false, or a highlight in { }", schema: ["type": "boolean"]
    ) { json in
        json.flag.map { $0 ? Highlight() : nil }
    }
    .or(
        object: ValueFormat<Highlight>(
            "a highlight",
            keys: [
                Key("color", .color, \.statedColor)
                    .about("Of the lit word.").whenAbsent(Highlight.usualColor.json),
                Key("background", .color, \.background)
                    .about("Of a box behind the lit word.").whenAbsent("transparent"),
                Key("scale", .number(0.1...10), \.scale)
                    .about("A factor on the lit word's size."),
                Key("keep", .flag, \.keeps)
                    .about("Whether the words before it on its page stay lit."),
            ], start: Highlight()
        ).map(Optional.some))

    /// The value of a key that a layer of lit captions leaves out.
    ///
    /// - Parameter given: Gives a key of the layer, its own or from its group's `defaults`.
    static func litDefault(of key: String, given: (String) -> JSON?) -> JSON? {
        guard let highlight = given("highlight"), highlight.flag != false, given("fontSize") == nil else { return nil }
        let isOverruled = (key == "weight" && given("font") != nil) || (key == "margin" && given("position") != nil)
        return isOverruled ? nil : litDefaults[key]
    }

    /// Reports a layer that has no source of cues, or two.
    static func check(_ node: JSONNode, isGiven: (String) -> Bool) {
        if node["src"] != nil, node["cues"] != nil {
            node.report("is given as well as src", at: "cues", advice: "give one of the two")
        } else if !isGiven("src"), !isGiven("cues"), !node.log.isInDisabledLayer {
            node.report(
                "is missing", at: "src", advice: "a subtitles layer needs it, a file name in quotes, or cues",
                code: .missingKey)
        }
    }
}
