import BipackCore
import CFFmpeg

/// Checks FFmpeg's version and turns its log off, since Bipack words its own errors. Every use of FFmpeg reads this
/// first.
let setUpFFmpeg: Void = {
    guard bipack_library_matches_headers() else {
        fatalError("Bipack was compiled against one version of FFmpeg and linked with another")
    }
    av_log_set_level(AV_LOG_QUIET)
    av_log_set_callback { source, level, _, _ in
        if level <= AV_LOG_ERROR { DemuxerInput.noteError(from: source) }
    }
}()

/// FFmpeg's words for a negative result.
func ffmpegReason(_ code: Int32) -> String {
    var text = [UInt8](repeating: 0, count: 256)
    text.withUnsafeMutableBytes { _ = av_strerror(code, $0.assumingMemoryBound(to: CChar.self).baseAddress, $0.count) }
    return String(decoding: text.prefix { $0 != 0 }, as: UTF8.self).lowercased()
}

/// Throws if an FFmpeg call failed.
@discardableResult
func check(_ code: Int32, _ subject: String?, _ cause: @autoclosure () -> String) throws -> Int32 {
    guard code != -ENOMEM else { throw Problem.outOfMemory }
    if code == -EINVAL || code == BIPACK_AVERROR_INVALIDDATA || code == BIPACK_AVERROR_EXTERNAL {
        try MemoryCap.ruleOut()
    }
    guard code >= 0 else { throw Problem.failed(subject, "\(cause()): \(ffmpegReason(code))") }
    return code
}

/// Throws if FFmpeg could not allocate something.
func allocated<Pointer>(_ pointer: Pointer?) throws -> Pointer {
    guard let pointer else { throw Problem.outOfMemory }
    return pointer
}

/// Calls `body` with options as the dictionary that FFmpeg's open functions take.
func withDictionary<Result>(_ options: [String: String], _ body: (inout OpaquePointer?) throws -> Result) rethrows
    -> Result
{
    var dictionary: OpaquePointer?
    defer { av_dict_free(&dictionary) }
    for (key, value) in options {
        av_dict_set(&dictionary, key, value, 0)
    }
    return try body(&dictionary)
}

/// The items of a C list that ends in `end`.
func list<Item: Equatable>(_ first: UnsafePointer<Item>?, until end: Item) -> [Item] {
    guard let first else { return [] }
    return Array((0...).lazy.map { first[$0] }.prefix { $0 != end })
}

/// A timestamp, or nil if it is absent or so large that it is damage and sums of it could overflow.
func timestamp(_ value: Int64) -> Int? {
    value != BIPACK_NOPTS && value.magnitude < 1 << 60 ? Int(value) : nil
}

extension Rational {
    /// Fails for 0/0, FFmpeg's "unknown", and for anything else that is not above zero.
    init?(positive value: AVRational) {
        guard value.num > 0, value.den > 0 else { return nil }
        self.init(Int(value.num), Int(value.den))
    }

    var forFFmpeg: AVRational {
        var result = AVRational()
        av_reduce(&result.num, &result.den, Int64(numerator), Int64(denominator), Int64(Int32.max))
        return result
    }
}

package var demuxerVersion: String { "\(avformat_version()) \(String(cString: av_version_info()))" }

extension String {
    init(fourCharacterCode code: UInt32) { self.init(decoding: Int64(code).bytes.prefix(4), as: UTF8.self) }
}
