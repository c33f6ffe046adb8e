import BipackCore

/// Reads SubRip and WebVTT. The two differ little, and real files mix their habits, so one reader takes both.
package struct SubtitleFile {
    package struct Cue: Hashable {
        package let span: Range<Rational>
        /// Plain, with no tags.
        package let text: String
    }

    private static let entities = [
        "&lt;": "<", "&gt;": ">", "&nbsp;": "\u{A0}", "&lrm;": "\u{200E}", "&rlm;": "\u{200F}", "&quot;": "\"",
        "&apos;": "'",
        "&#39;": "'", "&amp;": "&", "\\N": "\n", "\\h": "\u{A0}",
    ]

    /// In the order of the file.
    package private(set) var cues: [Cue] = []

    package init(named name: String, bytes: [UInt8], warnings: Warnings) throws {
        let decoded = DecodedText(bytes)
        let lines = decoded.text.lines.map(\.trimmed)
        let isWebVTT = lines.first { !$0.isEmpty }?.uppercased().hasPrefix("WEBVTT") == true
        let timings = lines.indices.filter { Self.isTiming(lines[$0]) }
        guard !timings.isEmpty || isWebVTT || lines.allSatisfy(\.isEmpty) else {
            throw Problem.invalid(name, "has no cue", advice: "subtitles are SubRip (.srt) or WebVTT (.vtt)")
        }
        if timings.isEmpty {
            warnings.add(name, "has no cue, so nothing is shown")
        }
        if !decoded.isUnicode {
            warnings.add(
                name, "is not Unicode, and is read as Windows-1252", advice: "if letters look wrong, save it as UTF-8")
        }
        for (index, next) in zip(timings, timings.dropFirst() + [lines.count]) {
            guard let (start, end) = Self.times(in: lines[index]) else {
                let advice = "write them as 00:01:02,500 --> 00:01:04,000"
                throw Problem.invalid("line \(index + 1)", "these times cannot be read", advice: advice).within(name)
            }
            guard start <= end else {
                warnings.add(name, "the cue at line \(index + 1) ends before it starts, and is left out")
                continue
            }
            let text = Self.plain(Self.body(lines[index + 1..<next], isLast: next == lines.count, isWebVTT: isWebVTT))
            if start < end, !text.isEmpty {
                cues.append(Cue(span: start..<end, text: String(text.prefix(Limits.textCharacters))))
            }
        }
    }

    /// A cue's text may hold an arrow too, but not after something that begins like a time.
    private static func isTiming(_ line: Substring) -> Bool {
        line.contains("-->") && line.prefix { $0 != "-" }.contains(":") && line.first?.isNumber == true
    }

    private static func times(in line: Substring) -> (Rational, Rational)? {
        let sides = line.split(separator: "-->", maxSplits: 1).map { $0.trimmed.prefix { !$0.isWhitespace } }
        guard sides.count == 2, let start = time(sides[0]), let end = time(sides[1]) else { return nil }
        return (start, end)
    }

    private static func time(_ text: Substring) -> Rational? {
        var parts = text.split(separator: ":", omittingEmptySubsequences: false).map { $0.replacing(",", with: ".") }
        if parts.count == 4 {
            parts[2] += "." + parts.removeLast()
        }
        let numbers = parts.compactMap { Rational(decimal: $0) }.filter { $0 >= 0 }
        guard (2...3).contains(parts.count), numbers.count == parts.count else { return nil }
        return numbers.reduce(0) { 60 * $0 + $1 }
    }

    /// The lines between two timings, without what belongs to the next cue.
    private static func body(_ lines: ArraySlice<Substring>, isLast: Bool, isWebVTT: Bool) -> String {
        let paragraphs = lines.split(whereSeparator: \.isEmpty)
        // In WebVTT a blank line ends the cue; notes and the next cue's name follow. SubRip has only a number there.
        guard !isWebVTT else {
            let isNamed =
                !isLast && paragraphs.count == 1 && lines.first?.isEmpty == true && lines.last?.isEmpty == false
            return isNamed ? "" : paragraphs.first?.joined(separator: "\n") ?? ""
        }
        let text = Array(paragraphs.joined())
        let endsInNumber = !isLast && text.last?.allSatisfy { $0.isNumber || $0 == "\u{FEFF}" } == true
        return text.dropLast(endsInNumber ? 1 : 0).joined(separator: "\n")
    }

    private static func plain(_ marked: String) -> String {
        var text = ""
        var rest = marked[...]
        while let first = rest.first {
            if let length = tagLength(at: rest) {
                rest = rest.dropFirst(length)
            } else if first == "&" || first == "\\",
                let (code, meaning) = entities.first(where: { rest.hasPrefix($0.key) })
            {
                text += meaning
                rest = rest.dropFirst(code.count)
            } else {
                text.append(rest.removeFirst())
            }
        }
        let lines = text.lines.map { $0.split(separator: " ").joined(separator: " ") }
        return lines.filter { !$0.isEmpty }.joined(separator: "\n")
    }

    /// Of `<i>`, `</font>`, `<00:01.000>` or `{\an8}`. In `2<3` and `a < b` the sign is text.
    private static func tagLength(at text: Substring) -> Int? {
        guard let first = text.first, first == "<" || first == "{" else { return nil }
        let inside = text.dropFirst().prefix(300).prefix {
            $0 != (first == "<" ? ">" : "}") && $0 != first && $0 != "\n"
        }
        guard text[inside.endIndex...].first == (first == "<" ? ">" : "}"), let lead = inside.first else { return nil }
        let isTag = first == "{" ? lead == "\\" : lead == "/" || (lead.isASCII && lead.isLetter) || time(inside) != nil
        return isTag ? inside.count + 2 : nil
    }
}
