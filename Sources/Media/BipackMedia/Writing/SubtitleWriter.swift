import BipackCore
import CFFmpeg

/// One subtitle track of a movie: timed text in MP4 and MOV, SubRip in Matroska, and WebVTT in WebM.
struct SubtitleWriter {
    /// The sample description of 3GPP TS 26.245: centred at the bottom, in white on no box. Players use their own
    /// style.
    private static let timedTextHeader: [UInt8] = {
        let layout: [UInt8] = [0, 0, 0, 0, 1, 0xFF] + [UInt8](repeating: 0, count: 12)
        let style: [UInt8] = [0, 0, 0, 0, 0, 1, 0, 16, 255, 255, 255, 255]
        let fonts: [UInt8] = [0, 0, 0, 20] + Array("ftab".utf8) + [0, 1, 0, 1, 5] + Array("Arial".utf8)
        return layout + style + fonts
    }()

    /// QuickTime numbers its languages, and FFmpeg knows the numbers of these only under another code.
    private static let quickTimeLanguages = [
        "bod": "tib", "cym": "wel", "cze": "ces", "deu": "ger", "ell": "gre", "eus": "baq", "fas": "per", "fre": "fra",
        "hrv": "hr ", "hye": "arm", "isl": "ice", "kat": "geo", "mkd": "mac", "msa": "may", "mya": "bur", "nld": "dut",
        "rum": "ron", "slo": "slk", "sqi": "alb", "srp": "sr ", "swe": "sve", "zho": "chi",
    ]

    private let container: Container
    private let stream: Muxer.Stream
    private var cues: ArraySlice<Annotations.Entry>

    init(_ track: Annotations.SubtitleTrack, in container: Container, muxer: Muxer) throws {
        let isTimedText = container.isQuickTimeFamily
        let parameters = try CodecParameters()
        parameters.raw.pointee.codec_type = AVMEDIA_TYPE_SUBTITLE
        parameters.raw.pointee.codec_id =
            isTimedText ? AV_CODEC_ID_MOV_TEXT : container == .webm ? AV_CODEC_ID_WEBVTT : AV_CODEC_ID_SUBRIP
        try parameters.setExtradata(isTimedText ? Self.timedTextHeader : [])
        self.container = container
        stream = try muxer.addStream(parameters, timeBase: Rational(1, 1000), tag: isTimedText ? "tx3g" : nil)
        cues = track.cues[...]
        if let language = track.language {
            try muxer.tag(
                "language", (container == .mov ? Self.quickTimeLanguages[language] : nil) ?? language, of: stream)
        }
        // The muxer would hold all video back for ten seconds while it waits for the next cue.
        muxer.set("max_interleave_delta", to: 1_000_000)
    }

    /// - Parameter end: In seconds. Nil writes all that are left.
    mutating func write(upTo end: Rational?, to muxer: Muxer) throws {
        while let cue = cues.first, end.map({ cue.span.lowerBound <= $0 }) ?? true {
            cues.removeFirst()
            try muxer.write([packet(of: cue)], to: stream)
        }
    }

    private func packet(of cue: Annotations.Entry) throws -> Packet {
        let packet = try Packet()
        let start = (cue.span.lowerBound * 1000).rounded
        try packet.setBytes([bytes(of: cue.text)])
        packet.raw.pointee.pts = Int64(start)
        packet.raw.pointee.dts = Int64(start)
        packet.raw.pointee.duration = Int64((cue.span.upperBound * 1000).rounded - start)
        packet.raw.pointee.flags = AV_PKT_FLAG_KEY
        return packet
    }

    /// The text stays text, and is never read as tags.
    private func bytes(of text: String) -> [UInt8] {
        guard !container.isQuickTimeFamily else {
            let bytes = Array(String(text.unicodeScalars.prefix(Int(UInt16.max) / 4)).utf8)
            return [UInt8(bytes.count >> 8), UInt8(bytes.count & 255)] + bytes
        }
        // SubRip has no escapes. A word joiner, which does not show, keeps a bracket from opening a tag.
        let escapes: [Unicode.Scalar: String] =
            container == .webm ? ["&": "&amp;", "<": "&lt;", ">": "&gt;"] : ["<": "<\u{2060}", "{": "{\u{2060}"]
        return text.unicodeScalars.flatMap { (escapes[$0] ?? String($0)).utf8 }
    }
}
