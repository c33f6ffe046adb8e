import BipackCore

/// A kind of output file, named by its extension.
package enum Container: String, CaseIterable, Sendable {
    case mp4, mov, mkv, webm, gif, y4m, png, jpg, wav, m4a

    /// The name that stands for standard output.
    package static let standardOutput = "-"

    package init(forOutput path: String) throws {
        let typed = path == Self.standardOutput ? "y4m" : path.fileExtension
        guard let container = Container(rawValue: ["jpeg": "jpg", "m4v": "mp4"][typed] ?? typed) else {
            throw Problem.invalid(
                path,
                typed.isEmpty ? "has no extension to tell the format by" : "Bipack does not write .\(typed) files",
                advice: typed.advice(choosingFrom: Self.allCases.map(\.rawValue)))
        }
        self = container
    }

    package var isImage: Bool { self == .png || self == .jpg }
    package var holdsPictures: Bool { self != .wav && self != .m4a }
    package var holdsSound: Bool { !isImage && self != .y4m && self != .gif }
    /// Whether the picture's codec can be chosen and tuned.
    package var isCompressedVideo: Bool { holdsPictures && holdsSound }

    var muxer: String {
        switch self {
        case .mkv: "matroska"
        case .m4a: "ipod"
        default: rawValue
        }
    }

    var muxerOptions: [String: String] {
        switch self {
        case .mp4, .mov, .m4a: ["movflags": "+faststart"]
        case .wav: ["rf64": "auto"]
        default: [:]
        }
    }

    func defaultVideoCodec(isTransparent: Bool) -> String {
        switch self {
        case .webm: "vp9"
        case .mov where isTransparent: "prores"
        case .y4m: "rawvideo"
        case .gif: "gif"
        case .png: "png"
        case .jpg: "mjpeg"
        default: "h264"
        }
    }

    var defaultSoundCodec: String {
        switch self {
        case .webm: "opus"
        case .wav: "pcm"
        default: "aac"
        }
    }
}
