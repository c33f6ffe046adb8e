import BipackCore
import CFFmpeg

/// The bytes of a file as FFmpeg reads them.
final class DemuxerInput {
    /// Bytes that FFmpeg is to see in place of the file's own.
    struct Patch {
        let position: Int
        let bytes: [UInt8]
    }

    private static let bufferSize = 1 << 16
    /// Enough for the boxes that lie between the packets of an MP4.
    private static let shortRead = 1 << 12

    let file: InputFile
    private(set) var io: UnsafeMutablePointer<AVIOContext>?
    var patches: [Patch] = []
    /// Whether the data of packets is left unread, and so undefined. It serves only where an index locates them.
    var skipsPacketData = false
    /// Whether the demuxer has logged an error since this was last cleared. Most say so only in this way when they skip
    /// damage.
    var sawError = false
    private var position = 0

    init(_ file: InputFile) throws {
        self.file = file
        let buffer = try allocated(av_malloc(Self.bufferSize)).assumingMemoryBound(to: UInt8.self)
        io = try allocated(
            avio_alloc_context(
                buffer, Int32(Self.bufferSize), 0, Unmanaged.passUnretained(self).toOpaque(),
                { DemuxerInput.from($0).read(into: $1, count: Int($2)) }, nil,
                { DemuxerInput.from($0).seek(to: Int($1), from: $2) }))
    }

    deinit {
        av_free(io?.pointee.buffer)
        avio_context_free(&io)
    }

    /// - Parameter source: What FFmpeg passes to its log: nil, or a structure that begins with its class.
    static func noteError(from source: UnsafeMutableRawPointer?) {
        guard let source, source.load(as: UnsafePointer<AVClass>?.self) == avformat_get_class(),
            let opaque = source.assumingMemoryBound(to: AVFormatContext.self).pointee.opaque,
            opaque == source.assumingMemoryBound(to: AVFormatContext.self).pointee.pb?.pointee.opaque
        else { return }
        from(opaque).sawError = true
    }

    private static func from(_ opaque: UnsafeMutableRawPointer?) -> DemuxerInput {
        Unmanaged.fromOpaque(opaque!).takeUnretainedValue()
    }

    private func read(into bytes: UnsafeMutablePointer<UInt8>?, count: Int) -> Int32 {
        guard let bytes, let io = io?.pointee else { return -EINVAL }
        let fillsBuffer = (io.buffer..<io.buffer + Int(io.buffer_size)).contains(bytes)
        let buffer = UnsafeMutableRawBufferPointer(start: bytes, count: count)
        let result =
            switch (skipsPacketData, fillsBuffer) {
            case (true, false): min(count, max(0, file.status.byteCount - position))
            case (true, true): read(into: UnsafeMutableRawBufferPointer(rebasing: buffer.prefix(Self.shortRead)))
            case (false, _): read(into: buffer)
            }
        position += max(0, result)
        return result == 0 ? BIPACK_AVERROR_EOF : Int32(result)
    }

    private func read(into buffer: UnsafeMutableRawBufferPointer) -> Int {
        let count = file.read(into: buffer, at: position)
        for patch in patches {
            for (offset, byte) in zip((patch.position - position)..., patch.bytes) where offset >= 0 && offset < count {
                buffer[offset] = byte
            }
        }
        return count
    }

    private func seek(to offset: Int, from whence: Int32) -> Int64 {
        guard whence & AVSEEK_SIZE == 0 else { return Int64(file.status.byteCount) }
        let origin =
            switch whence & ~AVSEEK_FORCE {
            case SEEK_CUR: position
            case SEEK_END: file.status.byteCount
            default: 0
            }
        guard case let target = origin &+ offset, (0..<1 << 60).contains(target) else { return Int64(-EINVAL) }
        position = target
        return Int64(target)
    }
}
