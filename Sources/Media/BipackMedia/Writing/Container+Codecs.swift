import BipackCore
import CFFmpeg

extension Container {
    /// Throws if a codec is known not to go into it, and names the nearest that does. What FFmpeg cannot tell
    /// beforehand is refused when the header is written.
    ///
    /// - Parameter name: As it was chosen.
    func checkHolds(_ codec: UnsafePointer<AVCodec>, named name: String, usual: String) throws {
        guard holdsSound, !holds(codec) else { return }
        let isSound = codec.pointee.type == AVMEDIA_TYPE_AUDIO
        let kin = Self.allCases.filter { $0.holdsSound && $0.isMovie == isMovie }
        let nearest = kin.first { $0.holds(codec) } ?? .mkv
        let cause = isSound && hasOneCodec ? "holds only \(usual)" : "cannot hold \(name)"
        throw Problem.invalid(
            nil, "a .\(self) file \(cause)", advice: "write .\(nearest) for \(name), or choose \(usual)")
    }

    private var hasOneCodec: Bool { contents == .sound && self != .m4a }

    private func holds(_ codec: UnsafePointer<AVCodec>) -> Bool {
        let name = String(cString: avcodec_get_name(codec.pointee.id))
        guard !hasOneCodec else { return name.hasPrefix(defaultSoundCodec) }
        // The muxer lists these, and then refuses them.
        guard self != .mov || !["vp8", "vp9", "av1", "opus", "flac"].contains(name) else { return false }
        let isListed =
            avformat_query_codec(av_guess_format(muxer, nil, nil), codec.pointee.id, FF_COMPLIANCE_EXPERIMENTAL) != 0
        return isListed || (self == .mov && Self.hasRIFFTag(codec))
    }

    /// MOV takes a codec under its tag from AVI or WAV, where it has none of its own.
    private static func hasRIFFTag(_ codec: UnsafePointer<AVCodec>) -> Bool {
        let tables = [avformat_get_riff_video_tags(), avformat_get_riff_audio_tags(), nil]
        return av_codec_get_tag(tables, codec.pointee.id) != 0
    }
}
