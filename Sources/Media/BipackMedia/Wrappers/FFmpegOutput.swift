import BipackCore
import CFFmpeg

/// A file that is being written through FFmpeg.
final class FFmpegOutput {
    /// Where the bytes really go, as FFmpeg names it.
    let url: String
    private(set) var io: UnsafeMutablePointer<AVIOContext>?

    /// - Parameter path: Nil for standard output.
    init(_ path: String?) throws {
        setUpFFmpeg
        // With the protocol spelled out, a colon in the name is only a colon.
        url = path.map { "file:" + $0 } ?? "pipe:1"
        try check(avio_open(&io, url, AVIO_FLAG_WRITE), nil, "cannot be created")
    }

    deinit { avio_closep(&io) }

    func write(_ bytes: UnsafeRawBufferPointer) throws {
        guard let io, let first = bytes.assumingMemoryBound(to: UInt8.self).baseAddress else { return }
        // What is larger than the buffer would only be copied through it. A file takes no more than a packet at once.
        io.pointee.direct = bytes.count > io.pointee.buffer_size ? 1 : 0
        let most = io.pointee.max_packet_size > 0 ? Int(io.pointee.max_packet_size) : 1 << 30
        for start in stride(from: 0, to: bytes.count, by: most) {
            avio_write(io, first + start, Int32(min(most, bytes.count - start)))
        }
        try check(io.pointee.error, nil, "cannot be written")
    }

    /// A full disk may show only here.
    func close() throws {
        avio_flush(io)
        try check(io?.pointee.error ?? 0, nil, "cannot be written")
        try check(avio_closep(&io), nil, "cannot be written")
    }
}
