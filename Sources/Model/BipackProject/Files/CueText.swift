import BipackCore
import CHTML

/// Makes plain text of what a subtitle cue holds: words, tags and character references.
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
    private var text = ""
    private var isInReading = false
    private var isHidden = false

    static func plain(_ marked: String, isWebVTT: Bool) -> String {
        // The end of a tag would be one character with a combining mark after it, so a NUL is put between them.
        let parted = marked.unicodeScalars.flatMap { $0 == ">" || $0 == "}" ? [$0, "\0"] : [$0] }
        var reader = CueText(isWebVTT: isWebVTT, rest: String(String.UnicodeScalarView(parted))[...])
        while !reader.rest.isEmpty {
            reader.readOne()
        }
        let lines = reader.text.lines.map { $0.split { $0 == " " || $0 == "\t" }.joined(separator: " ") }
        return lines.filter { !$0.isEmpty }.joined(separator: "\n")
    }

    private mutating func readOne() {
        if let tag = take(between: "<", and: ">", if: { [isWebVTT] in Self.isTag($0, isWebVTT: isWebVTT) }) {
            follow(tag: tag.prefix { !$0.isWhitespace && $0 != "." }.lowercased()[...])
        } else if take(between: "{", and: "}", if: Self.isOverride) == nil {
            let piece = takeReference() ?? takeEscape() ?? String(rest.removeFirst())
            text += isHidden || piece == "\0" ? "" : piece
        }
    }

    private mutating func follow(tag name: Substring) {
        // The end of a reading may be left out before the end of its ruby.
        text += Self.replacements[name == "/ruby" && isInReading ? "/rt" : name] ?? ""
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
