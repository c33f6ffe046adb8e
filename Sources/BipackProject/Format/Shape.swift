import BipackCore

/// A value in a document, with where it stands. Problems are noted and reading goes on, so that all are found at once.
package struct Node {
    package final class Log {
        package var problems = Problems()

        package init() {}
    }

    let json: JSON
    let path: String
    let log: Log

    package init(_ json: JSON, path: String = "", log: Log) {
        self.json = json
        self.path = path
        self.log = log
    }

    func child(_ key: String, _ value: JSON) -> Node { Node(value, path: path(to: key), log: log) }
    func path(to key: String) -> String { path.isEmpty ? key : "\(path).\(key)" }

    var elements: [Node]? { json.elements?.enumerated().map { Node($1, path: "\(path)[\($0)]", log: log) } }

    func report(_ cause: String, at key: String? = nil, advice: String? = nil) {
        let subject = key.map(path(to:)) ?? path
        log.problems.add(.invalid(subject.isEmpty ? nil : subject, cause, advice: advice))
    }

    /// Reports that the value is not what is allowed here.
    func refuse<Value>(allowed: String, names: [String] = []) -> Value? {
        report(
            "\(json.excerpt) is not valid", advice: (json.string ?? "").advice(choosingFrom: names, allowed: allowed))
        return nil
    }
}

/// What a value may look like in a project, and how it is read.
package struct Shape<Value>: Sendable {
    /// In words that follow "allowed:".
    package let allowed: String
    /// Gives nil only after reporting why.
    package let read: @Sendable (Node) -> Value?

    init(allowed: String, read: @escaping @Sendable (Node) -> Value?) {
        self.allowed = allowed
        self.read = read
    }

    /// A value that is taken or refused as a whole.
    ///
    /// - Parameter names: The words that it accepts, to suggest the nearest.
    init(_ allowed: String, names: [String] = [], convert: @escaping @Sendable (JSON) -> Value?) {
        self.init(allowed: allowed) { convert($0.json) ?? $0.refuse(allowed: allowed, names: names) }
    }

    /// Reads a value that stands alone, such as an option's.
    package func value(of json: JSON, named name: String) throws -> Value {
        let log = Node.Log()
        let value = read(Node(json, path: name, log: log))
        guard let value, log.problems.all.isEmpty else { throw log.problems }
        return value
    }

    func map<Other>(_ transform: @escaping @Sendable (Value) -> Other) -> Shape<Other> {
        Shape<Other>(allowed: allowed) { read($0).map(transform) }
    }

    /// A list of these. An element that cannot be read is left out.
    func list(of what: String) -> Shape<[Value]> {
        let allowed = "a list of \(what)"
        return Shape<[Value]>(allowed: allowed) { $0.elements?.compactMap(read) ?? $0.refuse(allowed: allowed) }
    }
}

/// One key of an object: its name, its shape, and where its value goes.
struct Key<Owner>: Sendable {
    let name: String
    let allowed: String
    var isRequired = false
    /// False if the value could not be read.
    let read: @Sendable (Node, inout Owner) -> Bool

    init<Value>(_ name: String, _ shape: Shape<Value>, set: @escaping @Sendable (inout Owner, Value) -> Void) {
        self.name = name
        allowed = shape.allowed
        read = { node, owner in shape.read(node).map { set(&owner, $0) } != nil }
    }

    init<Value>(_ name: String, _ shape: Shape<Value>, _ property: WritableKeyPath<Owner, Value> & Sendable) {
        self.init(name, shape) { $0[keyPath: property] = $1 }
    }

    init<Value>(_ name: String, _ shape: Shape<Value>, _ property: WritableKeyPath<Owner, Value?> & Sendable) {
        self.init(name, shape) { $0[keyPath: property] = $1 }
    }

    var required: Key {
        var key = self
        key.isRequired = true
        return key
    }
}

extension Node {
    /// Reads an object's keys into `start`. Nil if it is no object, or a required key is missing or wrong.
    ///
    /// - Parameter what: What the object is, for messages: "a video layer".
    func object<Owner>(_ what: String, keys: [Key<Owner>], into start: Owner) -> Owner? {
        guard let members = json.members else { return refuse(allowed: "\(what) in { }") }
        var owner = start
        var isWhole = true
        var meant: [String?] = []
        for member in members {
            guard let key = keys.first(where: { $0.name == member.key }) else {
                let names = keys.map(\.name)
                report("is not a key of \(what)", at: member.key, advice: member.key.advice(choosingFrom: names))
                meant.append(member.key.nearest(in: names))
                continue
            }
            let isRead = key.read(child(member.key, member.value), &owner)
            isWhole = isWhole && (isRead || !key.isRequired)
        }
        for key in keys where key.isRequired && json[key.name] == nil {
            isWhole = false
            if !meant.contains(key.name) {
                report("is missing", at: key.name, advice: "\(what) needs it: \(key.allowed)")
            }
        }
        return isWhole ? owner : nil
    }

    /// Reads the `type` that decides which other keys an object has.
    func type<Kind>(of what: String, _ shape: Shape<Kind>) -> Kind? {
        guard json.members != nil else { return refuse(allowed: "\(what) in { }") }
        guard let type = json["type"] else {
            report("is missing", at: "type", advice: "\(what) needs it: \(shape.allowed)")
            return nil
        }
        return shape.read(child("type", type))
    }
}
