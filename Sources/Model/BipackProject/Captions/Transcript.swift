import BipackCore

/// Reads the JSON that transcribers write.
enum Transcript {
    /// A segment, a word or a token.
    struct Entry {
        let text: String
        var start: Rational?
        var end: Rational?
        let path: String
    }

    /// How many words of a bare list make a page.
    static let wordsOnPage = 8

    private static let forms = """
        the forms that are read are Whisper's {"segments": […]}, whisper.cpp's {"transcription": […]}, \
        Transformers' {"chunks": […]}, and a list of {"text", "start", "end"} or of {"text", "startMs", "endMs"}
        """

    static func read(_ json: JSON) throws -> CaptionFile {
        // OpenAI's service gives its words beside the segments, and not in them.
        if let words = json["words"]?.elements, words.first?["word"] != nil {
            let bare = try entries(words, at: "words")
            let text =
                json["text"]?.string
                ?? json["segments"]?.elements?.compactMap { $0["text"]?.string }.joined(separator: " ")
            let spelled = text.flatMap(bare.spelled)
            return try list(spelled ?? bare, holdsTokens: spelled != nil)
        } else if let segments = json["segments"]?.elements {
            return try .cues(cues(of: segments, at: "segments", partsKey: "words"))
        } else if let segments = json["transcription"]?.elements {
            // With --max-len 1, each of its segments is one token.
            let tokens = try entries(segments, at: "transcription")
            guard tokens.count < 2 || tokens.arePhrases else { return try list(tokens, holdsTokens: true) }
            return try .cues(cues(of: segments, at: "transcription", partsKey: "tokens"))
        } else if let chunks = json["chunks"]?.elements {
            return try list(entries(chunks, at: "chunks"), holdsTokens: false)
        } else if let elements = json.elements {
            return try list(entries(elements, at: ""), holdsTokens: elements.first?["startMs"] != nil)
        }
        throw Problem.invalid(nil, "is no transcript", advice: forms)
    }

    /// Its entries are words, unless most of them hold several.
    private static func list(_ entries: [Entry], holdsTokens: Bool) throws -> CaptionFile {
        guard entries.isEmpty || entries.contains(where: { $0.start != nil }) else {
            throw Problem.invalid(nil, "has no times", advice: forms)
        }
        guard !entries.arePhrases else {
            return .cues(try entries.withTimes.map { Cue(phrase: $0) }.apart)
        }
        let words = try [Cue(words: entries, areTokens: holdsTokens)].compactMap { $0 }.apart.first
        try words.map(checkUnit)
        return words.map(CaptionFile.words) ?? .cues([])
    }

    private static func checkUnit(of cue: Cue) throws {
        guard cue.words.count > 2, 2 * cue.words.count(where: { $0.span.length > 30 }) > cue.words.count else { return }
        throw Problem.invalid(
            nil, "most of its words last over 30 s",
            advice: "if its times are milliseconds, name them startMs and endMs")
    }

    private static func cues(of segments: [JSON], at path: String, partsKey: String) throws -> [Cue] {
        let isCpp = partsKey == "tokens"
        let cues = try segments.enumerated().compactMap { index, segment -> Cue? in
            let own = "\(path)[\(index)]"
            var parts = try entries(segment[partsKey]?.elements ?? [], at: "\(own).\(partsKey)")
            parts.removeAll { isCpp && ($0.text.hasPrefix("[_") || $0.text.hasPrefix("<|")) }
            let whole = try entry(segment, at: own, needsText: parts.isEmpty)
            guard parts.contains(where: { $0.start != nil }), !parts.contains(where: { $0.text.contains("\u{FFFD}") })
            else {
                guard whole.start != nil else { throw Problem.invalid(own, "has no start", advice: forms) }
                return try [whole].withTimes.first.map { Cue(phrase: $0) }
            }
            parts[0].start = parts[0].start ?? whole.start
            parts[parts.count - 1].end = parts[parts.count - 1].end ?? whole.end
            return try Cue(words: parts, areTokens: isCpp)
        }
        return cues.apart
    }

    private static func entries(_ elements: [JSON], at path: String) throws -> [Entry] {
        guard elements.count <= Limits.captionWords else {
            throw Problem.invalid(nil, "is past the limit of \(Limits.captionWords) words")
        }
        return try elements.enumerated().map { try entry($1, at: "\(path)[\($0)]") }
    }

    private static func entry(_ json: JSON, at path: String, needsText: Bool = true) throws -> Entry {
        guard let text = (json["word"] ?? json["text"])?.numberOrText ?? (needsText ? nil : "") else {
            throw Problem.invalid(path, "has no text", advice: forms)
        }
        guard text.utf8.count <= Limits.textCharacters || text.unicodeScalars.count <= Limits.textCharacters else {
            throw Problem.invalid(path, "is past the limit of \(Limits.textCharacters) characters")
        }
        let pair = json["timestamp"]?.elements
        let start = try time(
            json["start"] ?? pair?.first, orMilliseconds: json["startMs"] ?? json["offsets"]?["from"], at: path)
        let end = try time(
            json["end"] ?? pair?.dropFirst().first, orMilliseconds: json["endMs"] ?? json["offsets"]?["to"], at: path)
        let length = try time(json["duration"], orMilliseconds: json["durationMs"], at: path)
        return Entry(
            text: text, start: start, end: end ?? start.flatMap { start in length.map { start + $0 } }, path: path)
    }

    /// Nil for a time that is missing or null.
    private static func time(_ seconds: JSON?, orMilliseconds milliseconds: JSON?, at path: String) throws -> Rational?
    {
        guard let given = seconds ?? milliseconds, given != .null else { return nil }
        let number = given.numberOrText.flatMap { Rational(decimal: $0) ?? SubtitleFile.time($0[...]) }
        guard let time = number.map({ $0 / (seconds == nil ? 1000 : 1) }), time <= Limits.time else {
            throw Problem.invalid(
                path, "\(given.excerpt) is no time up to 24 hours",
                advice: "start and end are seconds, and startMs and endMs milliseconds")
        }
        return max(0, time)
    }
}

extension [Transcript.Entry] {
    /// Whether most hold several words.
    fileprivate var arePhrases: Bool {
        2 * count { $0.text.trimmed.contains(where: \.isWhitespace) || $0.text.isLongWithoutBlanks } > count
    }
}

extension String {
    /// A phrase of a script that has no blanks.
    fileprivate var isLongWithoutBlanks: Bool { utf8.count > 30 && count(where: \.isOfUnspacedScript) > 10 }
}
