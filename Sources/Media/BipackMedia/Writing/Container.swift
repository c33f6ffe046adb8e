import BipackCore

/// An output format, named by its file extension. No switch over it has a `default`, so a new one must answer each.
package enum Container: String, CaseIterable, Sendable {
    case mp4, mov, mkv, webm, gif, webp, y4m, png, jpg, wav, m4a, mp3, flac, opus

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

    enum Contents {
        case movie, silentVideo, onePicture, sound
    }

    var contents: Contents {
        switch self {
        case .mp4, .mov, .mkv, .webm: .movie
        case .gif, .webp, .y4m: .silentVideo
        case .png, .jpg: .onePicture
        case .wav, .m4a, .mp3, .flac, .opus: .sound
        }
    }

    /// Whether a transparent background is kept, where the codec has alpha too.
    var holdsAlpha: Bool {
        switch self {
        case .mov, .webm, .gif, .webp, .png: true
        case .mp4, .mkv, .y4m, .jpg, .wav, .m4a, .mp3, .flac, .opus: false
        }
    }

    /// Any other gets an HDR project tone-mapped.
    var holdsHDR: Bool { isMovie || self == .y4m }

    package var holdsMetadata: Bool { holdsSound }

    package var holdsChapters: Bool { holdsSound && self != .wav }

    /// FFmpeg has no place for its record in any other.
    package var holdsDolbyVision: Bool { self == .mp4 || self == .mkv }

    package var holdsSubtitles: Bool { isMovie }

    /// The name of FFmpeg's muxer. WebP, Y4M and picture files are written without one.
    var muxer: String {
        switch self {
        case .mkv: "matroska"
        case .m4a: "ipod"
        case .mp4, .mov, .webm, .gif, .y4m, .webp, .png, .jpg, .wav, .mp3, .flac, .opus: rawValue
        }
    }

    var muxerOptions: [String: String] {
        switch self {
        case .mp4, .mov, .m4a: ["movflags": "+faststart"]
        case .wav: ["rf64": "auto"]
        // Windows reads no later version of the tags.
        case .mp3: ["id3v2_version": "3"]
        case .mkv, .webm, .gif, .webp, .y4m, .png, .jpg, .flac, .opus: [:]
        }
    }

    func defaultVideoCodec(isTransparent: Bool, isHDR: Bool) -> String {
        switch self {
        case .webm: "vp9"
        case .mov where isTransparent: "prores"
        case .y4m, .webp: "rawvideo"
        case .gif: "gif"
        case .png: "png"
        case .jpg: "mjpeg"
        case .mp4, .mov, .mkv, .wav, .m4a, .mp3, .flac, .opus: isHDR ? "hevc" : "h264"
        }
    }

    var defaultSoundCodec: String {
        switch self {
        case .webm: "opus"
        case .wav: "pcm"
        case .mp3, .flac, .opus: rawValue
        case .mp4, .mov, .mkv, .m4a, .gif, .webp, .y4m, .png, .jpg: "aac"
        }
    }
}
