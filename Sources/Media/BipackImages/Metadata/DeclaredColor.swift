import BipackCore

/// What a picture file says of its samples, where FFmpeg does not pass that on.
package struct DeclaredColor: Sendable {
    /// It takes priority over an ICC profile.
    package private(set) var space: ColorSpace?
    package var profile: ColorTable?
    /// FFmpeg takes Targa's bytes of grey and alpha for a 16-bit colour.
    package private(set) var isGreyWithAlpha = false
    /// Whether it does not declare the alpha that it has room for. Some programs fill that with zeros.
    package private(set) var mayLackAlpha = false
    private var isLimited = false
    private var isPremultiplied = false
    private var ignoresAlpha = false

    /// - Parameter codec: FFmpeg's name for it.
    package init(codec: String, file bytes: UnsafeBufferPointer<UInt8>) {
        switch codec {
        case "hdr":
            space = .linear
        case "png", "apng":
            // The primaries, the transfer, the matrix and the range, as ITU-T H.273 numbers them.
            guard let tags = bytes.pngChunk("cICP").map(Array.init), tags.count == 4 else { return }
            space = ColorSpace(primaries: Int(tags[0]), transfer: Int(tags[1]))
            isLimited = tags[3] == 0
        case "targa":
            isGreyWithAlpha = bytes.number(at: 2, width: 1).map { $0 & 7 } == 3 && bytes.number(at: 16, width: 1) == 16
            // The last byte of the extension area, to which the footer points.
            let area =
                bytes.has("TRUEVISION-XFILE", at: bytes.count - 18)
                ? bytes.number(at: bytes.count - 26, width: 4, isBigEndian: false) : nil
            let alphaKind = area.flatMap { $0 > 0 ? bytes.number(at: $0 + 494, width: 1) : nil } ?? 3
            isPremultiplied = alphaKind == 4
            mayLackAlpha = bytes.number(at: 17, width: 1).map { $0 & 15 } == 0
            ignoresAlpha = alphaKind < 3 && mayLackAlpha
        default:
            break
        }
    }

    package func applied(to decoded: PictureFormat) -> PictureFormat {
        var format = decoded
        format.space = space ?? format.space
        format.profile = profile
        format.range = isLimited ? .limited : format.range
        format.hasAlpha = format.hasAlpha && !ignoresAlpha
        format.isPremultiplied = format.hasAlpha && isPremultiplied
        return format
    }
}
