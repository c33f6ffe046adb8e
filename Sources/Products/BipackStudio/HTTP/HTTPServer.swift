import BipackCore
import CHTTP
import Glibc

/// Answers HTTP on the loopback address until the process ends. Each connection has a thread, so handlers may block.
final class HTTPServer: Sendable {
    typealias Handler = @Sendable (Request) throws -> RequestReceiver

    /// One request, between libmicrohttpd's calls about it.
    private final class RequestState {
        var receiver: Result<RequestReceiver, any Error>

        init(_ receiver: RequestReceiver) { self.receiver = .success(receiver) }
    }

    private final class Box<Value> {
        var value: Value

        init(_ value: Value) { self.value = value }
    }

    private static let mostConnections: UInt32 = 128
    private static let idleSeconds: UInt32 = 120

    let port: Int
    private let socket: Int32

    /// - Parameter port: 0 is any free one.
    init(port: Int) throws {
        let socket = Glibc.socket(AF_INET, Int32(SOCK_STREAM.rawValue | SOCK_CLOEXEC.rawValue), 0)
        var isOn: Int32 = 1
        setsockopt(socket, SOL_SOCKET, SO_REUSEADDR, &isOn, socklen_t(MemoryLayout<Int32>.size))
        var address = sockaddr_in()
        address.sin_family = sa_family_t(AF_INET)
        address.sin_port = UInt16(port).bigEndian
        address.sin_addr.s_addr = INADDR_LOOPBACK.bigEndian
        var length = socklen_t(MemoryLayout<sockaddr_in>.size)
        let isListening = withUnsafeMutableBytes(of: &address) {
            let name = $0.assumingMemoryBound(to: sockaddr.self).baseAddress
            return bind(socket, name, length) == 0 && listen(socket, SOMAXCONN) == 0
                && getsockname(socket, name, &length) == 0
        }
        guard isListening else {
            throw Problem.failed("port \(port)", "cannot be listened on: \(lastSystemError)", advice: "choose another")
        }
        self.socket = socket
        self.port = Int(UInt16(bigEndian: address.sin_port))
    }

    func serve(_ handler: @escaping Handler) throws {
        let daemon = bipack_http_start(
            socket, Self.mostConnections, Self.idleSeconds,
            { context, connection, path, method, _, data, size, state in
                guard let state = state?.pointee else {
                    let handler = Unmanaged<Box<Handler>>.fromOpaque(context!).takeUnretainedValue().value
                    let request = Request(connection, method: String(cString: method!), path: String(cString: path!))
                    return HTTPServer.begin(request, on: connection, with: handler, keeping: &state!.pointee)
                }
                defer { size?.pointee = 0 }
                let piece = UnsafeRawBufferPointer(start: data, count: size?.pointee ?? 0)
                return HTTPServer.resume(Unmanaged.fromOpaque(state).takeUnretainedValue(), piece, on: connection)
            },
            { _, _, state, _ in state?.pointee.map { Unmanaged<RequestState>.fromOpaque($0).release() } },
            Unmanaged.passRetained(Box(handler)).toOpaque())
        guard daemon != nil else { throw Problem.failed(nil, "the server cannot start: \(lastSystemError)") }
    }

    private static func begin(
        _ request: Request, on connection: OpaquePointer?, with handler: Handler,
        keeping state: inout UnsafeMutableRawPointer?
    ) -> MHD_Result {
        do {
            state = Unmanaged.passRetained(RequestState(try handler(request))).toOpaque()
            return BIPACK_HTTP_GO_ON
        } catch {
            return Response.failure(error).send(on: connection)
        }
    }

    /// An empty piece is the end of the body. No answer can be sent before it, so a failure waits until then.
    private static func resume(_ state: RequestState, _ piece: UnsafeRawBufferPointer, on connection: OpaquePointer?)
        -> MHD_Result
    {
        do {
            let receiver = try state.receiver.get()
            guard !piece.isEmpty else { return try receiver.answer().send(on: connection) }
            try receiver.take(piece)
        } catch {
            guard !piece.isEmpty else { return Response.failure(error).send(on: connection) }
            state.receiver = .failure(error)
        }
        return BIPACK_HTTP_GO_ON
    }
}

extension Request {
    fileprivate init(_ connection: OpaquePointer?, method: String, path: String) {
        func values(_ kind: MHD_ValueKind) -> (String) -> String? {
            { MHD_lookup_connection_value(connection, kind, $0).map { String(cString: $0) } }
        }
        self.init(method: method, path: path, header: values(BIPACK_HTTP_HEADER), query: values(BIPACK_HTTP_QUERY))
    }
}
