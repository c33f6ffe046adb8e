import BipackCore
import CFFmpeg

/// What finds a stream again when its file is opened anew.
struct StreamLocator: Sendable {
    /// FFmpeg's number for it. Cover art and stills count too, so it is not its place among the file's tracks.
    let index: Int
    /// The container's own id for its track.
    let trackID: Int
}

extension Demuxer.Stream {
    var locator: StreamLocator { StreamLocator(index: index, trackID: Int(UInt32(bitPattern: pointee.id))) }
    var index: Int { Int(pointee.index) }
    var codec: AVCodecParameters { pointee.codecpar.pointee }
    /// Cover art is video too.
    var isVideo: Bool { codec.codec_type == AVMEDIA_TYPE_VIDEO }
    var isSound: Bool { codec.codec_type == AVMEDIA_TYPE_AUDIO }
    var isSubtitles: Bool { codec.codec_type == AVMEDIA_TYPE_SUBTITLE }
    var isCoverArt: Bool { has(AV_DISPOSITION_ATTACHED_PIC) }
    var codecName: String { String(cString: avcodec_get_name(codec.codec_id)) }
    var timeBase: Rational { Rational(positive: pointee.time_base) ?? Rational(1, 90_000) }

    func has(_ disposition: Int32) -> Bool { pointee.disposition & disposition != 0 }

    /// Its first bytes. Nil unless it has that many.
    func sideData(_ type: AVPacketSideDataType, size: Int) -> [UInt8]? {
        bipack_stream_side_data(self, type, size).map { Array(UnsafeRawBufferPointer(start: $0, count: size)) }
    }

    func tag(_ name: String) -> String? { value(of: name, in: pointee.metadata) }
}

func value(of key: String, in dictionary: OpaquePointer?) -> String? {
    av_dict_get(dictionary, key, nil, 0).map { String(cString: $0.pointee.value) }
}
