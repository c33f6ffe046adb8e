import BipackCore

/// Reads SubRip and WebVTT. The two differ little, and real files mix their habits, so one reader takes both.
package struct SubtitleFile {
    /// Word processors and translators make the others of the first.
    private static let arrows = ["-->", "-- >", "->", "–>", "—>", "→"]
    /// What begins a block of WebVTT that is no cue.
    private static let otherBlocks = ["NOTE", "STYLE", "REGION"]

    /// In the order of the file.
    package private(set) var cues: [Cue] = []

    package init(named name: String, text: String, warnings: Warnings) throws {
        // A file whose line ends were converted twice has two carriage returns in each.
        let written = text.replacing("\r\r\n", with: "\n").lines
        let lines = written.map(\.trimmed)
        let isWebVTT = lines.first { !$0.isEmpty }?.uppercased().hasPrefix("WEBVTT") == true
        let timings = lines.indices.filter { Self.isTiming(lines[$0]) }
        guard !timings.isEmpty || isWebVTT || lines.allSatisfy(\.isEmpty) else {
            throw Problem.invalid(
                name, "has no cue",
                advice: "subtitles are SubRip (.srt), WebVTT (.vtt), ASS, SSA or a transcript in JSON")
        }
        if timings.isEmpty {
            warnings.add(name, "has no cue, so nothing is shown")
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
            let isLast = next == lines.count
            let body =
                isWebVTT
                ? Self.webVTTBody(written[index + 1..<next], isLast: isLast)
                : Self.subRipBody(lines[index + 1..<next], isLast: isLast)
            var cue = CueText.cue(of: body.joined(separator: "\n"), during: start..<end, isWebVTT: isWebVTT)
            cue.place = cue.place ?? CuePlace(settings: lines[index])
            if cue.text.count > Limits.textCharacters {
                warnings.add(
                    name, "the cue at line \(index + 1) is cut to the limit of \(Limits.textCharacters) characters")
                cue = Cue(span: cue.span, text: String(cue.text.prefix(Limits.textCharacters)))
            }
            if start < end, !cue.text.isEmpty { cues.append(cue) }
        }
    }

    /// A cue's text may hold an arrow too, but not after something that begins like a time.
    private static func isTiming(_ line: Substring) -> Bool {
        let unsigned = line.trimmingPrefix("-")
        guard unsigned.first?.isNumber == true, unsigned.prefix(while: { $0 != "-" }).contains(":") else {
            return false
        }
        // Only the right arrow makes a timing of a line that is otherwise wrong, or of one such as `10:30 -> 11:00`.
        return line.contains(arrows[0]) || (times(in: line) != nil && line.contains { $0 == "," || $0 == "." })
    }

    private static func times(in line: Substring) -> (Rational, Rational)? {
        guard let arrow = arrows.lazy.compactMap(line.firstRange).first else { return timesWithoutAnArrow(in: line) }
        let before = line[..<arrow.lowerBound].filter { !$0.isWhitespace }
        let after = line[arrow.upperBound...].replacing(": ", with: ":").replacing(", ", with: ",").trimmed.prefix {
            !$0.isWhitespace
        }
        guard let start = time(before[...]), let end = time(after) else { return nil }
        return (start, end)
    }

    /// Two whole times, with at most a dash or another sign between them.
    private static func timesWithoutAnArrow(in line: Substring) -> (Rational, Rational)? {
        let words = line.split(whereSeparator: \.isWhitespace)
        let times = words.filter { $0.count { $0 == ":" } == 2 }.compactMap(time)
        return words.count <= 3 && times.count == 2 ? (times[0], times[1]) : nil
    }

    /// Tools that shift all cues write a minus before a time that they have moved to before zero.
    static func time(_ text: Substring) -> Rational? {
        var parts = text.trimmingPrefix("-").split(separator: ":", omittingEmptySubsequences: false).map {
            $0.replacing(",", with: ".")
        }
        if parts.count == 4 {
            parts[2] += "." + parts.removeLast()
        }
        let numbers = parts.compactMap { Rational(decimal: $0) }.filter { $0 >= 0 }
        guard (2...3).contains(parts.count), numbers.count == parts.count else { return nil }
        return numbers.reduce(0) { 60 * $0 + $1 } * (text.hasPrefix("-") ? -1 : 1)
    }

    /// The lines between two timings, without the next cue's number.
    private static func subRipBody(_ lines: ArraySlice<Substring>, isLast: Bool) -> [Substring] {
        let text = lines.filter { !$0.isEmpty }
        let endsInNumber = !isLast && text.last?.allSatisfy { $0.isNumber || $0 == "\u{FEFF}" } == true
        return text.dropLast(endsInNumber ? 1 : 0)
    }

    /// An empty line ends a cue, and notes and the next cue's name follow it. A line of blanks does not, since automatic
    /// captions have those inside their cues.
    private static func webVTTBody(_ lines: ArraySlice<Substring>, isLast: Bool) -> [Substring] {
        let isNumber = lines.last?.trimmed.allSatisfy(\.isNumber) == true
        let isNamed = !isLast && lines.dropLast().last.map { isNumber ? $0.trimmed : $0 }?.isEmpty == true
        let block = lines.dropLast(isNamed ? 1 : 0).drop(while: \.isEmpty).prefix { !$0.isEmpty }
        let mayBeOther = block.startIndex > lines.startIndex
        guard !mayBeOther || !otherBlocks.contains(where: { block.first?.hasPrefix($0) == true }) else { return [] }
        return block.map(\.trimmed)
    }
}
