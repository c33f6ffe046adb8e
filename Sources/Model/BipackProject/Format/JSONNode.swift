import BipackCore

/// A JSON value with its path in the document. Problems are logged and reading goes on, so that all are found in one
/// pass.
struct JSONNode {
    final class Log {
        var problems = Problems()
        var layerCount = 0
        /// Whether a layer that is not enabled is being read. It need not name its files.
        var isInDisabledLayer = false
        var layerPaths = LayerPaths()
        /// Of the layer that is being read.
        var animationsUse = OwnTimeUse.nothing
    }

    let json: JSON
    let path: String
    let log: Log

    init(_ json: JSON, path: String = "", log: Log) {
        self.json = json
        self.path = path
        self.log = log
    }

    subscript(key: String) -> JSONNode? { json[key].map { JSONNode($0, path: path(to: key), log: log) } }

    var elements: [JSONNode]? { json.elements?.enumerated().map { JSONNode($1, path: "\(path)[\($0)]", log: log) } }

    func report(_ cause: String, at key: String? = nil, advice: String? = nil, code: Problem.Code? = nil) {
        let subject = key.map(path(to:)) ?? path
        log.problems.add(.invalid(subject.isEmpty ? nil : subject, cause, advice: advice).coded(code))
    }

    /// Reports that the value is not what is allowed here.
    func refuse<Value>(allowed: String, names: [String] = []) -> Value? {
        report(
            "\(json.excerpt) is not valid", advice: (json.string ?? "").advice(choosingFrom: names, allowed: allowed),
            code: .invalidValue)
        return nil
    }

    /// Reads an object's keys into `start`. Nil if it is no object, or a required key is missing or wrong.
    ///
    /// - Parameter inherited: The value for a key that the object lacks, if there is one.
    func object<Owner>(
        _ what: String, keys: [Key<Owner>], into start: Owner, inherited: (String) -> JSONNode? = { _ in nil }
    ) -> Owner? {
        let names = keys.map(\.name)
        guard let members = json.members else {
            return refuse(allowed: "\(what) in { }, with keys such as \(names.prefix(3).joined(separator: ", "))")
        }
        let unknown = members.map(\.key).filter { !names.contains($0) }
        for name in unknown {
            report("is not a key of \(what)", at: name, advice: name.advice(choosingFrom: names), code: .unknownKey)
        }
        var owner = start
        var isWhole = true
        for key in keys {
            let value = self[key.name] ?? inherited(key.name)
            let isRead = value.map { key.read($0, &owner) } ?? false
            guard key.isRequired, !isRead, !(key.traits.isFileName && log.isInDisabledLayer) else { continue }
            isWhole = false
            if value == nil, !unknown.contains(where: { $0.nearest(in: names) == key.name }) {
                report("is missing", at: key.name, advice: "\(what) needs it: \(key.allowed)", code: .missingKey)
            }
        }
        return isWhole ? owner : nil
    }

    /// Reads the `type` that decides which other keys an object has.
    func type<Kind>(of what: String, _ format: ValueFormat<Kind>, inherited: JSONNode? = nil) -> Kind? {
        guard json.members != nil else { return refuse(allowed: #"\#(what) in { }, as in {"type": …}"#) }
        guard let type = self["type"] ?? inherited else {
            report("is missing", at: "type", advice: "\(what) needs it: \(format.allowed)", code: .missingKey)
            return nil
        }
        return format.read(type)
    }

    func path(to key: String) -> String { path.isEmpty ? key : "\(path).\(key)" }
}
