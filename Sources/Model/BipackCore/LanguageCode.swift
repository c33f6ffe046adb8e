import CUnicode

/// The codes of ISO 639 that containers name languages by.
package enum LanguageCode {
    /// Twenty languages have a second, bibliographic code. Matroska uses those.
    private static let bibliographic = [
        "bod": "tib", "ces": "cze", "cym": "wel", "deu": "ger", "ell": "gre", "eus": "baq", "fas": "per", "fra": "fre",
        "hye": "arm", "isl": "ice", "kat": "geo", "mkd": "mac", "mri": "mao", "msa": "may", "mya": "bur", "nld": "dut",
        "ron": "rum", "slk": "slo", "sqi": "alb", "zho": "chi",
    ]

    /// From two or three letters, which a region may follow. Nil if it is no language.
    package static func threeLetters(of typed: String) -> String? {
        let letters = typed.lowercased().prefix { $0 != "-" && $0 != "_" }
        guard (2...3).contains(letters.count), letters.allSatisfy({ $0.isASCII && $0.isLetter }) else { return nil }
        guard letters.count == 2 else { return String(letters) }
        let code = String(cString: bipack_three_letter_language(String(letters)))
        return code.isEmpty ? nil : code
    }

    /// The other code of a language that has two.
    package static func synonym(of code: String) -> String? {
        bibliographic[code] ?? bibliographic.first { $1 == code }?.key
    }
}
