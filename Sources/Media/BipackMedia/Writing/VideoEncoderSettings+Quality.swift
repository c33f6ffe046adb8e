import BipackCore
import CFFmpeg

/// Maps `crf`, the bit rate and the preset onto each encoder's own options.
extension VideoEncoderSettings {
    /// The default quality number of each encoder that has one, and its range. The defaults look about alike. Where the
    /// range begins at 1, the encoder takes 0 for no number at all. SVT-AV1 4 writes garbled pictures at the lowest numbers.
    private static let qualities: [String: (usual: Double, range: ClosedRange<Double>)] = [
        "libx264": (20, 0...51), "libx264rgb": (20, 0...51), "libx265": (23, 0...51), "libvpx": (10, 0...63),
        "libvpx-vp9": (28, 0...63), "libsvtav1": (30, 4...63), "libaom-av1": (28, 0...63), "librav1e": (80, 0...255),
        "h264_nvenc": (23, 1...51), "hevc_nvenc": (25, 1...51), "av1_nvenc": (30, 1...63), "h264_vaapi": (22, 1...51),
        "hevc_vaapi": (24, 1...51),
    ]

    /// For each encoder, its speed option and that option's value for each of `VideoOptions.presets`.
    private static let speeds: [String: (option: String, values: [String])] = [
        "libx264": ("preset", VideoOptions.presets),
        "libx265": ("preset", VideoOptions.presets),
        "libvpx": ("cpu-used", ["5", "5", "4", "3", "2", "1", "0", "0", "0", "0"]),
        "libvpx-vp9": ("cpu-used", ["8", "7", "6", "5", "4", "3", "2", "1", "0", "0"]),
        "libaom-av1": ("cpu-used", ["8", "8", "8", "7", "7", "6", "4", "3", "2", "0"]),
        "libsvtav1": ("preset", ["12", "11", "10", "9", "9", "8", "6", "4", "2", "0"]),
    ]

    /// Enough for MPEG-2 and its kin to look as good as the others do by default.
    private static let usualBitsPerPixel = 0.4

    /// For an encoder that has been given neither a quality nor a bit rate. FFmpeg's own is 200 kb/s at any size.
    func usualBitRate(for size: PixelSize, at rate: FrameRate) -> Int64? {
        guard options["b"] == nil, takesBitRate, !codec.has(option: "crf") else { return nil }
        let factor = codec.has(property: AV_CODEC_PROP_INTRA_ONLY) ? 5.0 : 1
        return Int64(min(factor * Self.usualBitsPerPixel * Double(size.area) * max(24, rate.perSecond.double), 4e8))
    }

    /// ProRes takes its bit rate from its profile, and a lossless codec from its pictures.
    package var takesBitRate: Bool {
        codec.has(property: AV_CODEC_PROP_LOSSY) && !isProRes
    }

    mutating func setQuality(_ chosen: VideoOptions) throws {
        if let bitsPerSecond = chosen.bitsPerSecond {
            guard chosen.crf == nil else {
                throw Problem.invalid(
                    nil, "a quality (crf) and a bit rate exclude each other", advice: "give one of them")
            }
            options["b"] = String(bitsPerSecond)
            options["qmax"] = nil
            return
        }
        let known = Self.qualities[codec.name]
        guard let crf = chosen.crf ?? known?.usual else { return }
        guard let option = ["crf", "cq", "qp"].first(where: codec.has(option:)) else {
            throw Problem.invalid(nil, "the \(codec.name) encoder has no crf", advice: "leave it out")
        }
        if let highest = known?.range.upperBound, crf > highest {
            throw Problem.invalid(
                nil, "crf \(crf.short) is too high for \(codec.name)", advice: "allowed: 0 to \(highest.short)")
        }
        options[option] = max(crf, known?.range.lowerBound ?? 0).short
        options["b"] = "0"
        if codec.name == "libvpx" {
            // VP8 has no constant quality. It gets one quantizer, and a bit rate that never holds it back.
            options.merge(["qmin": crf.short, "qmax": crf.short, "b": "400M"]) { $1 }
        }
    }

    mutating func setSpeed(_ preset: String?) throws {
        guard let (option, values) = Self.speeds[codec.name] else {
            guard preset == nil || codec.has(option: "preset") else {
                throw Problem.invalid(nil, "the \(codec.name) encoder has no presets", advice: "leave the preset out")
            }
            options["preset"] = preset
            return
        }
        let name = preset ?? "medium"
        guard let index = VideoOptions.presets.firstIndex(of: name) else {
            throw Problem.invalid(
                nil, "\"\(name)\" is not a preset", advice: name.advice(choosingFrom: VideoOptions.presets))
        }
        options[option] = values[index]
    }
}
