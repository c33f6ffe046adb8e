import BipackCore
import CFFmpeg

/// The header that each packet of AAC has outside MP4 and Matroska, by ISO/IEC 13818-7.
struct ADTSHeader {
    private static let sampleRates = [
        96_000, 88_200, 64_000, 48_000, 44_100, 32_000, 24_000, 22_050, 16_000, 12_000, 11_025, 8000, 7350,
    ]

    /// The bits of its profile, its rate and its channels.
    let configuration: Int
    let duration: Rational

    init?(of packet: Packet) {
        let bytes = packet.bytes
        guard bytes.count >= 7, bytes[0] == 0xFF, bytes[1] & 0xF6 == 0xF0,
            let rate = Self.sampleRates.dropFirst(Int(bytes[2] >> 2 & 15)).first
        else { return nil }
        configuration = Int(bigEndian: bytes[2...3]) & 0xFDC0
        duration = Rational(1024 * (Int(bytes[6] & 3) + 1), rate)
    }

    static func begins(packetsOf stream: Demuxer.Stream) -> Bool {
        stream.codec.codec_id == AV_CODEC_ID_AAC && stream.codec.extradata_size == 0
    }
}
