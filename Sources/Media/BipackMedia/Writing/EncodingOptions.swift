import BipackCore

/// How pictures are compressed. What is nil is left to the container and the codec.
package struct VideoOptions: Hashable, Sendable {
    package static let codecs = ["h264", "hevc", "vp9", "av1", "prores", "ffv1"]
    /// x264's names, from the quickest to the smallest file. They are mapped onto the other codecs' scales.
    package static let presets = [
        "ultrafast", "superfast", "veryfast", "faster", "fast", "medium", "slow", "slower", "veryslow", "placebo",
    ]

    /// One of `codecs`, or the name of an FFmpeg encoder.
    package var codec: String?
    package var crf: Double?
    package var preset: String?
    package var bitsPerSecond: Int?
    /// 8 or 10.
    package var bitDepth: Int?
    /// The codecs of the SDR sources whose ten bits a movie is to keep, where no depth is chosen.
    package var deepSourceCodecs: Set<String> = []
    /// The most frames from one key frame to the next.
    package var longestGOP: Int?

    package init() {}
}

package struct SoundOptions: Hashable, Sendable {
    package static let codecs = ["aac", "opus", "alac", "flac", "mp3", "pcm"]
    package static let sampleRates = 8000...384_000

    /// One of `codecs`, or the name of an FFmpeg encoder.
    package var codec: String?
    package var chosenRate: Int?
    /// 1 or 2.
    package var chosenChannels: Int?
    /// What encoded sound gets where nothing is chosen.
    package var usualRate = 48_000
    package var usualChannels = 2
    /// Whether the video is a master, such as ProRes, beside which the sound is not compressed either.
    package var accompaniesMaster = false
    /// One of FFmpeg's PCM codecs, for a container whose own codec is PCM.
    package var usualPCM: String?

    package init() {}

    package var sampleRate: Int { chosenRate ?? usualRate }
    package var channels: Int { chosenChannels ?? usualChannels.clamped(to: 1...2) }
}
