/// Lets in only the page that was opened at the printed address.
///
/// The token is the first part of every path, so the page's relative addresses carry it. A cookie would also be sent to
/// every other server on this host.
struct AccessGuard: Sendable {
    private static let loopbackNames: Set<Substring> = ["127.0.0.1", "localhost", "[::1]"]

    let token = (0..<32).map { _ in String(Int.random(in: 0..<16), radix: 16) }.joined()

    /// The request's path after the token.
    func admit(_ request: Request) throws -> String {
        // Any other host name is a DNS rebinding attack. Any port is accepted, since a tunnel may change it.
        guard let host = request.header("Host"), Self.loopbackNames.contains(Self.name(in: host)) else {
            throw HTTPError(status: 403, reason: "The studio answers only as 127.0.0.1 or localhost.")
        }
        guard request.header("Origin").map({ $0 == "http://" + host }) ?? true else {
            throw HTTPError(status: 403, reason: "The studio answers only its own page.")
        }
        let prefix = Array("/\(token)/".utf8)
        let path = Array(request.path.utf8)
        // Every byte is compared, so the time taken tells nothing.
        guard path.count >= prefix.count, zip(prefix, path).reduce(0, { $0 | $1.0 ^ $1.1 }) == 0 else {
            throw HTTPError(status: 403, reason: "Open the whole address that bipack studio printed.")
        }
        return String(decoding: path[prefix.count...], as: UTF8.self)
    }

    /// Checks the declared length of the body. libmicrohttpd refuses a body that is longer than declared.
    static func check(lengthOf request: Request, limit: Int) throws {
        guard request.header("Transfer-Encoding") == nil else {
            throw HTTPError(status: 411, reason: "A request must say its length.")
        }
        guard let length = Int(request.header("Content-Length") ?? "0"), length <= limit else {
            throw HTTPError(status: 413, reason: "That is past the limit of \(limit >> 20) MB.")
        }
    }

    private static func name(in host: String) -> Substring {
        guard let colon = host.lastIndex(of: ":"), UInt16(host[colon...].dropFirst()) != nil else { return host[...] }
        return host[..<colon]
    }
}
