import BipackCore
import CFFmpeg

/// The encoder for the frames between copied GOPs.
extension Splice {
    /// Finer than an ordinary export's, since these frames stand beside the source's own and must not be told from them.
    private static let usualQuality: [CopiedCodec: Double] = [.h264: 17, .hevc: 19, .vp9: 18]
    /// At that quality, more effort would make a few short stretches smaller and no better.
    private static let usualPreset = "faster"

    /// A track in the sources' format, and whether its packets can stand between theirs.
    ///
    /// - Returns: Nil if no encoder here writes that format.
    package func matchingTrack(options: VideoOptions, container: Container, rate: FrameRate, threads: Int) throws -> (
        track: VideoTrack, joinsSources: Bool
    )? {
        guard let settings = try VideoEncoderSettings(matching: format, withDefaults(options), container: container)
        else { return nil }
        let track = VideoTrack(matching: format, settings: settings, rate: rate, threads: threads)
        let joining = joiningOptions(for: track).map(track.adding)
        return (joining ?? track, joining != nil)
    }

    /// Whether the codec has a quality and an effort to choose.
    package var takesQuality: Bool { Self.usualQuality[format.codec] != nil && !isLossless }

    /// Whether the options ask for lossless H.264 beside a source that is not. Below a crf of 1, x264 is lossless.
    package func wouldMixInLossless(_ options: VideoOptions) -> Bool {
        format.codec == .h264 && !isLossless && options.crf ?? 1 < 1
    }

    private var isLossless: Bool { h264Sets?.losslessFlags == [true] }

    private func withDefaults(_ chosen: VideoOptions) -> VideoOptions {
        var options = VideoOptions()
        options.codec = format.codec.rawValue
        options.longestGOP = chosen.longestGOP
        guard takesQuality else { return options }
        options.crf = chosen.crf ?? Self.usualQuality[format.codec]
        options.preset = chosen.preset ?? Self.usualPreset
        return options
    }

    /// Nil if no options make the encoder's packets fit the sources' header.
    private func joiningOptions(for track: VideoTrack) -> [String: String]? {
        switch format.codec {
        case .h264: track.settings.codec.name == "libx264" ? x264Options : nil
        // x265 cannot choose the ids of its parameter sets, so they would collide with the source's.
        case .hevc: nil
        case .vp9, .prores: [:]
        case .ffv1: header.earlyFFV1Version.map { ["level": "\($0)"] } ?? ffv1Options(for: track)
        }
    }

    /// x264 names its profile after the tools that it uses, so those are set whatever the preset.
    private var x264Options: [String: String]? {
        guard let sets = h264Sets, let id = sets.unusedID, let profile = H264Profile(rawValue: sets.profile) else {
            return nil
        }
        let hasBFrames = reorderDepth > 0 && profile != .baseline && !isLossless
        // In the profiles above High, this constraint flag means that every picture is an IDR.
        let isIntra = profile.rawValue > H264Profile.high.rawValue && sets.constraints & 0x10 != 0
        let parameters = [
            "stitchable=1", "sps-id=\(id)", "cabac=\(profile == .baseline ? 0 : 1)",
            "8x8dct=\(profile == .baseline || profile == .main ? 0 : 1)", "bframes=\(hasBFrames ? 3 : 0)",
            "b-pyramid=\(reorderDepth > 1 ? "normal" : "none")",
        ]
        let extras = (isIntra ? ["keyint=1"] : []) + (isLossless ? ["qp=0"] : [])
        return ["x264-params": (parameters + extras).joined(separator: ":"), "profile": "\(profile)"]
    }

    /// FFV1's header is range-coded, so the encoder's usual settings are tried until it writes the same one.
    private func ffv1Options(for track: VideoTrack) -> [String: String]? {
        let choices: KeyValuePairs = [
            "slicecrc": ["1", "0"], "context": ["0", "1"], "coder": ["0", "1", "-2"], "g": ["12", "1"],
            "slices": ["0", "4", "6", "9", "12", "16", "24", "30"],
        ]
        let variants = choices.reduce([[String: String]()]) { variants, choice in
            variants.flatMap { variant in choice.value.map { variant.merging([choice.key: $0]) { $1 } } }
        }
        return variants.first { variant in
            guard let written = try? VideoEncoder(track.adding(variant)).parameters.extradata else { return false }
            // AVI and older Matroska files pad the header to an even length.
            return [written, written + [0]].contains(header.extradata)
        }
    }
}

/// The profiles that x264 writes, under its own names, by their `profile_idc`.
private enum H264Profile: UInt8 {
    case baseline = 66
    case main = 77
    case high = 100
    case high10 = 110
    case high422 = 122
    case high444 = 244
}
