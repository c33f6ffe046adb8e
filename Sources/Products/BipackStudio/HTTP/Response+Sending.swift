import BipackCore
import CHTTP

extension Response {
    /// The page loads nothing from outside, runs no script but its own, and tells nobody its address.
    private static let policies = [
        "Content-Security-Policy": "default-src 'self'; img-src 'self' blob:; base-uri 'none'; form-action 'none'; "
            + "frame-ancestors 'none'; require-trusted-types-for 'script'",
        "Referrer-Policy": "same-origin", "X-Content-Type-Options": "nosniff", "Cache-Control": "no-store",
        "Cross-Origin-Resource-Policy": "same-origin",
    ]

    func send(on connection: OpaquePointer?) -> MHD_Result {
        guard let response = body.response() else { return BIPACK_HTTP_CLOSE }
        defer { MHD_destroy_response(response) }
        for (name, value) in Self.policies {
            MHD_add_response_header(response, name, value)
        }
        MHD_add_response_header(response, "Content-Type", type)
        return MHD_queue_response(connection, UInt32(status), response)
    }
}

extension Response.Body {
    fileprivate func response() -> OpaquePointer? {
        switch self {
        case .bytes(var bytes):
            return MHD_create_response_from_buffer(bytes.count, &bytes, BIPACK_HTTP_COPY)
        case .file(let file):
            return MHD_create_response_from_fd64(UInt64(file.status.byteCount), file.duplicateDescriptor())
        case .stream(let next):
            return MHD_create_response_from_callback(
                BIPACK_HTTP_SIZE_UNKNOWN, 1 << 17,
                { stream, _, buffer, room in
                    let target = UnsafeMutableRawBufferPointer(start: buffer, count: room)
                    return Unmanaged<StreamBuffer>.fromOpaque(stream!).takeUnretainedValue().fill(target)
                }, Unmanaged.passRetained(StreamBuffer(next)).toOpaque(),
                { Unmanaged<StreamBuffer>.fromOpaque($0!).release() })
        }
    }
}

/// Splits the messages of a stream to fit the buffers that libmicrohttpd offers.
private final class StreamBuffer {
    private let next: () -> [UInt8]
    private var rest: ArraySlice<UInt8> = []

    init(_ next: @escaping () -> [UInt8]) { self.next = next }

    func fill(_ buffer: UnsafeMutableRawBufferPointer) -> Int {
        while rest.isEmpty {
            rest = next()[...]
        }
        let count = min(rest.count, buffer.count)
        rest.prefix(count).withUnsafeBytes(buffer.copyMemory)
        rest = rest.dropFirst(count)
        return count
    }
}
