import BipackCore
import CFFmpeg

/// The video codecs that can be copied. The names are Bipack's and FFmpeg's alike.
package enum CopiedCodec: String, CaseIterable, Sendable {
    case h264, hevc, vp9, prores, ffv1

    var id: AVCodecID {
        switch self {
        case .h264: AV_CODEC_ID_H264
        case .hevc: AV_CODEC_ID_HEVC
        case .vp9: AV_CODEC_ID_VP9
        case .prores: AV_CODEC_ID_PRORES
        case .ffv1: AV_CODEC_ID_FFV1
        }
    }
}

/// What a decoder must be told before the packets of a video stream.
struct StreamHeader: Hashable, Sendable {
    let codec: CopiedCodec
    /// As the container or the encoder gives it.
    let extradata: [UInt8]
    /// Nil for a codec without NAL units.
    private(set) var framing: NALFraming?
    /// The parameter sets of H.264 or HEVC, each once, in the order in which they were met.
    private(set) var parameterSets: [[UInt8]] = []

    /// FFV1's versions 0 and 1 have no extradata, and say in each key frame which they are.
    var earlyFFV1Version: Int?

    /// Nil if the extradata is damaged.
    init?(codec: CopiedCodec, parameters: CodecParameters) {
        self.codec = codec
        extradata = parameters.extradata
        guard codec == .h264 || codec == .hevc else { return }
        // An `avcC` or `hvcC` box begins with its version, and Annex B with a zero.
        let isBox = extradata.first == 1
        let widthIndex = codec == .h264 ? 4 : 21
        guard !isBox || extradata.count > widthIndex else { return nil }
        framing = isBox ? .lengths(Int(extradata[widthIndex] & 3) + 1) : .startCodes
        guard let annexB = isBox ? try? parameters.extradata(filteredBy: "\(codec)_mp4toannexb") : extradata,
            let units = annexB.withUnsafeBufferPointer(NALFraming.startCodes.units)
        else { return nil }
        for unit in units where kind(ofUnit: annexB[unit.lowerBound]) == .parameterSet {
            add(parameterSet: annexB[unit])
        }
    }

    func kind(ofUnit firstByte: UInt8) -> NALKind {
        codec == .hevc ? NALKind(hevc: firstByte) : NALKind(h264: firstByte)
    }

    mutating func add(parameterSet unit: some BidirectionalCollection<UInt8>) {
        guard let last = unit.lastIndex(where: { $0 != 0 }) else { return }
        let set = Array(unit[...last])
        if !parameterSets.contains(set) { parameterSets.append(set) }
    }
}
