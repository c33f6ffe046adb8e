import CUnicode

/// The letters and words of a text, as ranges of the bytes of its UTF-8. Blanks belong to none.
extension String {
    /// Grapheme clusters, but for those that are blank or invisible.
    package var letterRanges: [Range<Int>] { characterRanges.filter { !$0.character.isBlank }.map(\.range) }

    /// What blanks set apart. In Chinese, Japanese, Thai and other scripts that have none, ICU's dictionaries find the
    /// words. Punctuation stays with its word.
    package var wordRanges: [Range<Int>] {
        let breaks = unicodeScalars.contains(where: \.isOfUnspacedScript) ? dictionaryBreaks : []
        var words: [Range<Int>] = []
        var previous: Character?
        var hasLetter = false
        for (character, range) in characterRanges where !character.isInvisible {
            defer { previous = character.isWhitespace ? nil : character }
            guard !character.isWhitespace else { continue }
            let isAtBreak = breaks.contains(range.lowerBound) && hasLetter && character.begins(wordAfter: previous)
            let begins = previous == nil || isAtBreak
            words.append((begins ? range : words.removeLast()).lowerBound..<range.upperBound)
            hasLetter = (hasLetter && !begins) || character.isLetterOrNumber
        }
        return words
    }

    /// The text in a range of bytes.
    package subscript(bytes range: Range<Int>) -> String {
        String(decoding: utf8.dropFirst(range.lowerBound).prefix(range.count), as: UTF8.self)
    }

    private var characterRanges: [(character: Character, range: Range<Int>)] {
        var end = 0
        return map { character in
            let start = end
            end += character.utf8.count
            return (character, start..<end)
        }
    }

    private var dictionaryBreaks: Set<Int> {
        var breaks = [Int32](repeating: 0, count: utf8.count + 1)
        let count = bipack_word_breaks(self, Int32(utf8.count), &breaks)
        return Set(breaks.prefix(Int(count)).map(Int.init))
    }
}

extension Character {
    package var isLetterOrNumber: Bool { isLetter || isNumber }
    /// Whether its script has no blanks between words.
    package var isOfUnspacedScript: Bool { unicodeScalars.contains(where: \.isOfUnspacedScript) }

    /// Such as a quotation mark or a bracket, which belongs to the word after it.
    package var isOpeningPunctuation: Bool {
        "¿¡".contains(self)
            || [.openPunctuation, .initialPunctuation].contains(unicodeScalars.first?.properties.generalCategory)
    }

    fileprivate var isInvisible: Bool {
        !isASCII && unicodeScalars.allSatisfy(\.properties.isDefaultIgnorableCodePoint)
    }
    fileprivate var isBlank: Bool { isWhitespace || isInvisible }

    fileprivate func begins(wordAfter previous: Character?) -> Bool {
        (isLetterOrNumber || isOpeningPunctuation) && (isOfUnspacedScript || previous?.isOfUnspacedScript == true)
    }
}

extension Unicode.Scalar {
    /// Thai, Lao, Myanmar and Khmer; then Chinese and Japanese with their punctuation.
    private static let unspacedScripts: [ClosedRange<UInt32>] = [
        0xE00...0xEFF, 0x1000...0x109F, 0x1780...0x17FF, 0x3001...0x30FF, 0x3400...0x9FFF, 0xF900...0xFAFF,
        0xFF01...0xFF9F, 0x20000...0x3FFFF,
    ]

    fileprivate var isOfUnspacedScript: Bool { value >= 0xE00 && Self.unspacedScripts.contains { $0.contains(value) } }
}
