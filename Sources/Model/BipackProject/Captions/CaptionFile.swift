import BipackCore

/// What the `src` of a subtitles layer holds. Its kind is told by its text, whatever its name.
package enum CaptionFile {
    case cues([Cue])
    /// One cue of words that the file does not group.
    case words(Cue)
    /// ASS or SSA, which libass reads.
    case script

    package init(named name: String, bytes: [UInt8], warnings: Warnings) throws {
        let decoded = DecodedText(bytes)
        let text = decoded.text
        if Self.isScript(text) {
            self = .script
        } else if name.fileExtension == "json" || Self.isJSON(text) {
            // whisper.cpp cuts letters in half between its tokens, and the rest of such a file is good UTF-8.
            let isCut = !decoded.isUnicode && text.contains(#""transcription""#)
            let json = try within(name) { try JSON(parsing: isCut ? String(decoding: bytes, as: UTF8.self) : text) }
            self = try within(name) { try Transcript.read(json) }
            if case .cues([]) = self { warnings.add(name, "has no words, so nothing is shown") }
            guard !isCut else { return }
        } else {
            self = .cues(try SubtitleFile(named: name, text: text, warnings: warnings).cues)
        }
        decoded.warnUnlessUnicode(of: name, in: warnings)
    }

    /// In the order in which they are spoken.
    package var spokenWords: [(text: String, span: Range<Rational>)] {
        get throws {
            let cues: [Cue] =
                switch self {
                case .cues(let cues): cues
                case .words(let cue): [cue]
                case .script:
                    throw Problem.invalid(
                        nil, "is ASS or SSA, which has no words", advice: "give SubRip or a transcript")
                }
            let words = cues.withoutRolledLines.map(\.withWords).flatMap { cue in
                cue.words.map { (text: cue.text[bytes: $0.range], span: $0.span) }
            }
            return words.sorted { $0.span.lowerBound < $1.span.lowerBound }
        }
    }

    private static func isScript(_ text: String) -> Bool {
        let first = String(text.prefix(4096)).lines.map(\.trimmed).first { $0.first == "[" || $0.contains("-->") }
        return ["[script info]", "[v4+ styles]", "[v4 styles]", "[events]"].contains(
            first?.lowercased().replacing("\u{A0}", with: " "))
    }

    /// A SubRip file may have a title in brackets above its first cue.
    private static func isJSON(_ text: String) -> Bool {
        let start = String(text.lazy.filter { !$0.isWhitespace }.prefix(2))
        return ["{\"", "{}", "[{", "[]"].contains(start)
    }
}
