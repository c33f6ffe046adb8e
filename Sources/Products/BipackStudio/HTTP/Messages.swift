import BipackCore
import BipackProject

/// The head of a request.
struct Request {
    let method: String
    let path: String
    let header: (_ name: String) -> String?
    let query: (_ name: String) -> String?
}

struct Response {
    enum Body {
        case bytes([UInt8])
        case file(InputFile)
        /// Waits for the next piece, of a body that ends only with its connection.
        case stream(() -> [UInt8])
    }

    var status = 200
    var type: String
    var body: Body

    static func json(_ json: JSON) -> Response {
        Response(type: "application/json", body: .bytes(Array(json.description.utf8)))
    }

    static func jpeg(_ bytes: [UInt8]) -> Response { Response(type: "image/jpeg", body: .bytes(bytes)) }

    static func failure(_ error: any Error) -> Response {
        let httpError = error as? HTTPError
        var response = json(["error": .string(httpError?.reason ?? error.summary)])
        response.status = httpError?.status ?? (Problems(error).all.contains { $0.kind == .invalid } ? 400 : 500)
        return response
    }
}

/// What is done with a request's body, and the answer once it has all come.
struct RequestReceiver {
    var take: (UnsafeRawBufferPointer) throws -> Void = { _ in }
    let answer: () throws -> Response
}

/// An error with its own HTTP status.
struct HTTPError: Error {
    let status: Int
    let reason: String

    static let notFound = HTTPError(status: 404, reason: "There is nothing here.")
}

extension Error {
    /// The first problem, and how many others there are.
    var summary: String {
        let problems = Problems(self).all
        return (problems.first?.description ?? "\(self)")
            + (problems.count > 1 ? " (and \(problems.count - 1) more)" : "")
    }
}

extension JSON {
    /// A value of a request's body, or nil if it is not there.
    func value<Value>(_ key: String, _ format: ValueFormat<Value>) throws -> Value? {
        try self[key].map { try format.value(of: $0, named: key) }
    }

    func required<Value>(_ key: String, _ format: ValueFormat<Value>) throws -> Value {
        try format.value(of: self[key] ?? .null, named: key)
    }

    func list(_ key: String) throws -> [JSON] {
        guard let elements = self[key]?.elements else { throw Problem.invalid(key, "is not a list") }
        return elements
    }
}
