import BipackCore

/// A block's text as Pango is given it, and where in the block each of its bytes came from.
struct PangoText {
    /// The blocks of the scripts that are written from right to left, and the mark that stands for them.
    private static let rightToLeft: [ClosedRange<UInt32>] = [
        0x590...0x8FF, 0x200F...0x200F, 0xFB1D...0xFDFF, 0xFE70...0xFEFC, 0x10800...0x10FFF, 0x1E800...0x1EFFF,
    ]

    private(set) var string = ""
    /// Nil while the text is the block's own.
    private var origins: [Int]?

    /// - Parameter isShortened: Whether an ellipsis is to follow. It counts as part of the last letter.
    init(_ text: Substring, isShortened: Bool = false) {
        let isolates = Self.hasParagraphsFromRight(text)
        guard isolates || isShortened || text.utf8.contains(0) else {
            string = String(text)
            return
        }
        origins = []
        var offset = 0
        for paragraph in text.split(omittingEmptySubsequences: false, whereSeparator: \.endsParagraph) {
            if paragraph.startIndex > text.startIndex {
                append("\n", from: offset)
                offset += text[text.index(before: paragraph.startIndex)].utf8.count
            }
            let ending = isShortened && paragraph.endIndex == text.endIndex ? "…" : ""
            append(paragraph, ending: ending, isIsolated: isolates, from: offset)
            offset += paragraph.utf8.count
        }
    }

    func blockOffset(of offset: Int) -> Int { origins?[offset] ?? offset }

    func range(of blockRange: Range<Int>) -> Range<Int> {
        guard let origins else { return blockRange }
        let start = origins.countOfLeading { $0 < blockRange.lowerBound }
        return start..<origins.countOfLeading { $0 < blockRange.upperBound }
    }

    /// - Parameter isIsolated: Puts it between Unicode's "first strong isolate" and its end, so that it takes the
    ///   direction of its own first letter.
    private mutating func append(_ paragraph: Substring, ending: String, isIsolated: Bool, from start: Int) {
        let marks = isIsolated && !paragraph.isEmpty ? ["\u{2068}", "\u{2069}"] : ["", ""]
        append(marks[0], from: start)
        var offset = start
        for scalar in paragraph.unicodeScalars {
            append(scalar == "\0" ? "\u{FFFD}" : String(scalar), from: offset)
            offset += scalar.utf8.count
        }
        append(ending + marks[1], from: origins?.last ?? 0)
    }

    private mutating func append(_ text: String, from offset: Int) {
        string += text
        origins? += repeatElement(offset, count: text.utf8.count)
    }

    private static func hasParagraphsFromRight(_ text: Substring) -> Bool {
        text.unicodeScalars.contains { letter in letter.value >= 0x590 && rightToLeft.contains { $0 ~= letter.value } }
            && text.contains(where: \.endsParagraph)
    }
}

extension Character {
    fileprivate var endsParagraph: Bool { isNewline && self != "\u{2028}" }
}
