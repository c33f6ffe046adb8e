import BipackCore

/// An output format, named by its file extension. No switch over it has a `default`, so a new one must answer each.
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

    package var isImage: Bool { contents == .onePicture }
    package var holdsPictures: Bool { contents != .sound }
    package var holdsSound: Bool { contents == .movie || contents == .sound }
    /// Whether it holds video and sound in codecs that can be chosen. Only such output can be joined from segments.
    package var isMovie: Bool { contents == .movie }

    private enum Contents {
        case movie, silentVideo, onePicture, sound
    }

    private var contents: Contents {
        switch self {
        case .mp4, .mov, .mkv, .webm: .movie
        case .gif, .y4m: .silentVideo
        case .png, .jpg: .onePicture
        case .wav, .m4a: .sound
        }
    }

    /// Whether a transparent background is kept, where the codec has alpha too.
    var holdsAlpha: Bool {
        switch self {
        case .mov, .webm, .gif, .png: true
        case .mp4, .mkv, .y4m, .jpg, .wav, .m4a: false
        }
    }

    /// The name of FFmpeg's muxer. Y4M and picture files are written without one.
    var muxer: String {
        switch self {
        case .mkv: "matroska"
        case .m4a: "ipod"
        case .mp4, .mov, .webm, .gif, .y4m, .png, .jpg, .wav: rawValue
        }
    }

    var muxerOptions: [String: String] {
        switch self {
        case .mp4, .mov, .m4a: ["movflags": "+faststart"]
        case .wav: ["rf64": "auto"]
        case .mkv, .webm, .gif, .y4m, .png, .jpg: [:]
        }
    }

    func defaultVideoCodec(isTransparent: Bool) -> String {
        switch self {
        case .webm: "vp9"
        case .mov: isTransparent ? "prores" : "h264"
        case .y4m: "rawvideo"
        case .gif: "gif"
        case .png: "png"
        case .jpg: "mjpeg"
        case .mp4, .mkv, .wav, .m4a: "h264"
        }
    }

    var defaultSoundCodec: String {
        switch self {
        case .webm: "opus"
        case .wav: "pcm"
        case .mp4, .mov, .mkv, .m4a, .gif, .y4m, .png, .jpg: "aac"
        }
    }
}
