import BipackProject

/// A purpose that the studio exports for, which decides the format and the settings.
enum ExportPreset: String, CaseIterable {
    case source, web, hdr, master, gif, sound

    var json: JSON { ["name": .string(rawValue), "title": .string(words.title), "summary": .string(words.summary)] }

    private var words: (title: String, summary: String) {
        switch self {
        case .source:
            ("As the source", "The footage's own format. What you left untouched is copied, and loses nothing.")
        case .web: ("Web", "MP4 with H.264, up to 1080p. It plays everywhere.")
        case .hdr: ("HDR", "MP4 with HEVC of ten bits, in HLG or the footage's PQ.")
        case .master: ("Master", "MOV with ProRes and uncompressed sound, for further work. It is large.")
        case .gif: ("GIF", "Up to 640 pixels and 15 frames a second, with no sound.")
        case .sound: ("Sound alone", "M4A with AAC.")
        }
    }
}
