import BipackCore
import CFFmpeg

extension TrackScan {
    /// The start of the HEVC message that describes an alpha layer: a prefix SEI of type 165.
    private static let alphaMessage: [UInt8] = [0x4E, 0x01, 0xA5]

    /// Throws for video that cannot be shown correctly, and warns where a part of it, such as its alpha, is lost.
    func checkSupport(of first: Frame, format: PictureFormat, in path: String, warnings: Warnings) throws {
        if bipack_stream_is_only_dolby_vision(stream) {
            throw Problem.failed(
                nil, "is Dolby Vision profile 5, whose colours only Dolby's own decoding can tell",
                advice: "export it as HDR10, HLG or profile 8")
        }
        if !format.hasAlpha, hasHEVCAlpha {
            warnings.add(
                path, "is HEVC with alpha, which this version of FFmpeg cannot decode, so it is shown opaque",
                advice: "use FFmpeg 8 or later, or export it as ProRes 4444")
        }
        if !format.hasAlpha, stream.tag("alpha_mode") == "1", firstPacket?.hasAlphaBeside == true {
            warnings.add(
                path, "has alpha that only libvpx can decode, which this build of FFmpeg lacks; it is shown opaque")
        }
        if first.hasUnknownMatrix, case .ycbcr(let guess) = format.model {
            warnings.add(path, "has a colour matrix that Bipack does not know, and is read as \(guess)")
        }
        if stream.codec.codec_id == AV_CODEC_ID_MJPEG, stamps.count == 1, firstPacket?.endsItsJPEG == false {
            warnings.add(path, "is cut short or damaged; some of its picture is missing")
        }
    }

    private var hasHEVCAlpha: Bool {
        guard stream.codec.codec_id == AV_CODEC_ID_HEVC else { return false }
        let header = UnsafeBufferPointer(start: stream.codec.extradata, count: Int(stream.codec.extradata_size))
        // In a packet it follows a start code or a short length. The two zeros of those rule out a chance match.
        let opening = firstPacket?.bytes.prefix(8192).map { $0 } ?? []
        return header.contains(Self.alphaMessage)
            || opening.ranges(of: Self.alphaMessage).contains {
                opening[..<$0.lowerBound].dropLast().suffix(2) == [0, 0]
            }
    }
}

extension Packet {
    /// Browsers mark every recording as having alpha, whether or not its frames do.
    fileprivate var hasAlphaBeside: Bool {
        av_packet_get_side_data(raw, AV_PKT_DATA_MATROSKA_BLOCKADDITIONAL, nil) != nil
    }

    /// Whether an end-of-image marker follows the last scan. FFmpeg pads a truncated JPEG without an error.
    fileprivate var endsItsJPEG: Bool {
        let marks = bytes.indices.dropLast().reversed().lazy.filter { self.bytes[$0] == 0xFF }.map {
            self.bytes[$0 + 1]
        }
        return bytes.count < 2
            || marks.contains(0xD9) && (marks.first { $0 == 0xD9 || $0 == 0xDA } == 0xD9 || hasTrailer)
    }

    /// Phones append a short video to a photo, in which any two bytes can occur.
    private var hasTrailer: Bool { bytes.contains("ftyp".utf8) || bytes.suffix(4).elementsEqual("SEFT".utf8) }
}
