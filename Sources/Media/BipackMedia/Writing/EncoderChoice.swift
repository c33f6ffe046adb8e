import BipackCore
import CFFmpeg

/// FFmpeg's encoders for each of Bipack's codec names, the best first.
private let encodersByCodec = [
    "h264": ["libx264", "libopenh264"], "hevc": ["libx265"], "vp9": ["libvpx-vp9"],
    "av1": ["libsvtav1", "libaom-av1"], "prores": ["prores_ks"], "opus": ["libopus"], "mp3": ["libmp3lame"],
    "pcm": ["pcm_s16le"],
]

/// The encoder for one of Bipack's codec names, or for one of FFmpeg's own.
func findEncoder(_ name: String, of type: AVMediaType, usualNames: [String]) throws -> UnsafePointer<AVCodec> {
    let candidates = encodersByCodec[name] ?? [name]
    if let codec = candidates.lazy.compactMap({ avcodec_find_encoder_by_name($0) }).first, codec.pointee.type == type {
        return codec
    }
    guard !usualNames.contains(name) else {
        throw Problem.failed(
            nil, "this build of FFmpeg cannot encode \(name)",
            advice: "install one with \(candidates[0]), or choose another codec")
    }
    throw Problem.invalid(
        nil, "\"\(name)\" is not a \(type == AVMEDIA_TYPE_VIDEO ? "video" : "sound") codec",
        advice: name.advice(choosingFrom: usualNames) + ", or the name of an FFmpeg encoder")
}
