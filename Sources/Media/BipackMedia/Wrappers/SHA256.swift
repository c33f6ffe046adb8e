import CFFmpeg

package final class SHA256 {
    package static let byteCount = 32

    private let context = av_sha_alloc()

    package init() { av_sha_init(context, 256) }
    deinit { av_free(UnsafeMutableRawPointer(context)) }

    package func add(_ bytes: [UInt8]) { av_sha_update(context, bytes, bytes.count) }

    package func finish() -> [UInt8] {
        var digest = [UInt8](repeating: 0, count: Self.byteCount)
        av_sha_final(context, &digest)
        return digest
    }

    /// In hexadecimal.
    package func finishAsText() -> String { finish().map { String(256 + Int($0), radix: 16).dropFirst() }.joined() }
}
