import CFFmpeg

extension Container {
    private static let littleEndianPCM: Set = ["pcm_s16le", "pcm_s24le", "pcm_s32le", "pcm_f32le"]
    private static let bigEndianPCM: Set = ["pcm_s16be", "pcm_s24be", "pcm_s32be"]

    /// The video that is copied into it. Other pairs can be written too, but few players take them.
    var copiedVideoCodecs: Set<CopiedCodec> {
        switch self {
        case .mp4: [.h264, .hevc, .vp9]
        case .mov: [.h264, .hevc, .prores]
        case .mkv: Set(CopiedCodec.allCases)
        case .webm: [.vp9]
        case .gif, .webp, .y4m, .png, .jpg, .wav, .m4a, .mp3, .flac, .opus: []
        }
    }

    /// The same for sound, by FFmpeg's names.
    var copiedSoundCodecs: Set<String> {
        switch self {
        case .mp4: ["aac", "alac", "ac3", "eac3", "mp3", "flac", "opus"]
        case .mov: Self.littleEndianPCM.union(Self.bigEndianPCM).union(["aac", "alac", "ac3", "eac3"])
        case .mkv: Container.mp4.copiedSoundCodecs.union(Container.mov.copiedSoundCodecs).union(["vorbis"])
        case .webm: ["opus", "vorbis"]
        case .m4a: ["aac", "alac"]
        case .wav: Self.littleEndianPCM
        case .gif, .webp, .y4m, .png, .jpg, .mp3, .flac, .opus: []
        }
    }

    /// Whether it has QuickTime's boxes, and so a rotation tag and edit lists.
    var isQuickTimeFamily: Bool {
        switch self {
        case .mp4, .mov, .m4a: true
        case .mkv, .webm, .gif, .y4m, .webp, .png, .jpg, .wav, .mp3, .flac, .opus: false
        }
    }

    /// The four characters that name a codec, where the muxer's own choice would be wrong.
    func tag(for codec: AVCodecID) -> String? {
        // Apple's players take HEVC only under this name.
        codec == AV_CODEC_ID_HEVC && isQuickTimeFamily ? "hvc1" : nil
    }
}
