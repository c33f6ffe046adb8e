import BipackCore
import CHTML

/// Reads what a subtitle cue holds: words, tags and character references.
struct CueText {
    /// SubRip has no escapes, so there anything else in angle brackets is text, such as `<laughs>`.
    private static let tagNames: Set<Substring> = [
        "i", "b", "u", "s", "c", "v", "p", "em", "br", "rt", "rp", "div", "sub", "sup", "font", "lang", "ruby", "span",
        "strong",
    ]
    /// What shows in a tag's place. A reading follows its word in brackets, as where a browser has no ruby.
    private static let replacements: [Substring: String] = ["br": "\n", "br/": "\n", "rt": "(", "/rt": ")"]
    private static let escapes = ["\\N": "\n", "\\h": "\u{A0}"]
    private static let longestTag = 300
    private static let longestReference = 40

    private let isWebVTT: Bool
    private var rest: Substring
    private var cue: Cue
    private var style = CueStyle()
    /// The blank or the line break that goes before the next letter. Several count as one.
    private var separator = ""
    /// Where each timestamp stands in the text.
    private var timestamps: [(offset: Int, time: Rational)] = []
    private var isInReading = false
    private var isHidden = false

    static func cue(of marked: String, during span: Range<Rational>, isWebVTT: Bool) -> Cue {
        // The end of a tag would be one character with a combining mark after it, so a NUL is put between them.
        let parted = marked.unicodeScalars.flatMap { $0 == ">" || $0 == "}" ? [$0, "\0"] : [$0] }
        var reader = CueText(
            isWebVTT: isWebVTT, rest: String(String.UnicodeScalarView(parted))[...], cue: Cue(span: span, text: ""))
        while !reader.rest.isEmpty {
            reader.readOne()
        }
        reader.cue.place = reader.style.place
        reader.cue.words = reader.timedWords
        return reader.cue
    }

    private var timedWords: [Cue.Word] {
        guard !timestamps.isEmpty else { return [] }
        let starts = [(offset: 0, time: cue.span.lowerBound)] + timestamps
        let ends = timestamps + [(offset: cue.text.utf8.count, time: cue.span.upperBound)]
        let stretches = zip(starts, ends).map { Cue.Word(range: $0.offset..<$1.offset, span: $0.time..<$1.time) }
        return Cue.Word.all(in: cue.text, timedBy: stretches, areWords: true)
    }

    private mutating func readOne() {
        if let tag = take(between: "<", and: ">", if: { [isWebVTT] in Self.isTag($0, isWebVTT: isWebVTT) }) {
            follow(tag: tag.lowercased()[...])
        } else if let overrides = take(between: "{", and: "}", if: Self.isOverride) {
            style.follow(overrides: overrides.lowercased()[...])
        } else {
            let piece = takeReference() ?? takeEscape() ?? String(rest.removeFirst())
            if !isHidden, piece != "\0" { append(piece) }
        }
    }

    private mutating func append(_ piece: String) {
        guard ![" ", "\t", "\n", "\r"].contains(piece) else {
            separator = separator == "\n" || piece == "\n" || piece == "\r" ? "\n" : " "
            return
        }
        let start = cue.text.utf8.count
        cue.text += (start == 0 ? "" : separator) + piece
        separator = ""
        var span = style.current
        guard span != TextBlock.Span(span.range) else { return }
        span.range = cue.styles.last?.range ?? span.range
        let goesOn = span == cue.styles.last && span.range.upperBound == start
        let first = goesOn ? cue.styles.removeLast().range.lowerBound : cue.text.utf8.count - piece.utf8.count
        span.range = first..<cue.text.utf8.count
        cue.styles.append(span)
    }

    private mutating func follow(tag: Substring) {
        if let time = SubtitleFile.time(tag) {
            let earliest = timestamps.last?.time ?? cue.span.lowerBound
            return timestamps.append((cue.text.utf8.count, time.clamped(to: earliest...cue.span.upperBound)))
        }
        let name = tag.prefix { !$0.isWhitespace && $0 != "." }
        style.follow(tag: tag, named: name)
        // The end of a reading may be left out before the end of its ruby.
        Self.replacements[name == "/ruby" && isInReading ? "/rt" : name].map { append($0) }
        isInReading = name == "rt" || (isInReading && name != "/rt" && name != "/ruby")
        // These hold the brackets for a player that has no ruby.
        isHidden = name == "rp"
    }

    /// `<i>`, `</font>` or `<00:01.000>`. In `2<3` and `a < b` the sign is text.
    private static func isTag(_ inside: Substring, isWebVTT: Bool) -> Bool {
        let name = inside.drop { $0 == "/" }.prefix { $0.isASCII && $0.isLetter }
        // Only a voice and a language are followed by plain words, so `<I love you>` is text.
        let hasWords =
            inside.split(whereSeparator: " /".contains).count > 1 && !inside.contains("=") && name != "v"
            && name != "lang"
        return (isWebVTT && !name.isEmpty) || (Self.tagNames.contains(name.lowercased()[...]) && !hasWords)
            || SubtitleFile.time(inside) != nil
    }

    /// `{\an8}`, or one of the older forms `{i}`, `{/i}` and `{y:i}`.
    private static func isOverride(_ inside: Substring) -> Bool {
        let lowered = inside.lowercased()
        return lowered.hasPrefix("\\") || ["y:", "c:$"].contains(where: lowered.hasPrefix)
            || ["i", "b", "u"].contains(lowered.trimmingPrefix("/"))
    }

    private mutating func take(between open: Character, and close: Character, if test: (Substring) -> Bool)
        -> Substring?
    {
        guard rest.first == open else { return nil }
        let inside = rest.dropFirst().prefix(Self.longestTag).prefix { $0 != close && $0 != open && $0 != "\n" }
        guard rest[inside.endIndex...].first == close, test(inside) else { return nil }
        rest = rest[inside.endIndex...].dropFirst()
        return inside
    }

    private mutating func takeEscape() -> String? {
        guard rest.first == "\\", let meaning = Self.escapes[String(rest.prefix(2))] else { return nil }
        rest = rest.dropFirst(2)
        return meaning
    }

    /// One of HTML's character references, with its semicolon.
    private mutating func takeReference() -> String? {
        guard rest.first == "&" else { return nil }
        let name = rest.dropFirst().prefix(Self.longestReference).prefix {
            $0 == "#" || ($0.isASCII && ($0.isLetter || $0.isNumber))
        }
        guard rest[name.endIndex...].first == ";", let meaning = Self.meaning(ofReference: name) else { return nil }
        rest = rest[name.endIndex...].dropFirst()
        return meaning
    }

    /// It is parsed as the value of an attribute, where a name counts only if all of it is known.
    private static func meaning(ofReference name: Substring) -> String? {
        "<html a=\"&\(name);\">".withCString { html in
            guard let parsed = gumbo_parse(html) else { return nil }
            var options = kGumboDefaultOptions
            defer { gumbo_destroy_output(&options, parsed) }
            var attributes = parsed.pointee.root.pointee.v.element.attributes
            return gumbo_get_attribute(&attributes, "a").map { String(cString: $0.pointee.value) }
        }
    }
}
