import BipackCore

/// A Targa picture has no signature, so FFmpeg knows it only by its name.
enum TargaHeader {
    /// Whether a file begins with fields that all have values which the format allows.
    static func begins(_ file: InputFile) -> Bool {
        let header = file.bytes(18, at: 0)
        guard header.count == 18, [1, 2, 3, 9, 10, 11].contains(header[2]) else { return false }
        let usesPalette = header[2] & 7 == 1
        let hasSoundPalette =
            header[1] == 1
            ? [15, 16, 24, 32].contains(header[7]) : header[1] == 0 && !usesPalette && header[3..<7] == [0, 0, 0, 0]
        let hasSize = header[12..<14] != [0, 0] && header[14..<16] != [0, 0]
        return hasSoundPalette && hasSize && [8, 15, 16, 24, 32].contains(header[16]) && header[17] & 0xC0 == 0
    }
}
