import CUnicode

/// The three letters of ISO 639-2 that containers name a language by, from two or three that a region may follow. Nil
/// if those are no language's.
package func threeLetterLanguage(_ typed: String) -> String? {
    let letters = typed.lowercased().prefix { $0 != "-" && $0 != "_" }
    guard (2...3).contains(letters.count), letters.allSatisfy({ $0.isASCII && $0.isLetter }) else { return nil }
    guard letters.count == 2 else { return String(letters) }
    let code = String(cString: bipack_three_letter_language(String(letters)))
    return code.isEmpty ? nil : code
}
