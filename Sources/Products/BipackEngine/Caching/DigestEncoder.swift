import BipackCore
import BipackMedia

/// Computes the SHA-256 of values, field by field. The compiler generates their `encode`, so a new field cannot be
/// missed.
///
/// Unlike `Hasher`, it gives the same in every process.
final class DigestEncoder: Encoder {
    /// What to take in place of a value, or nil to take it as it is.
    typealias Substitution = (any Encodable) throws -> (any Encodable)?

    let codingPath: [any CodingKey] = []
    let userInfo: [CodingUserInfoKey: Any] = [:]
    private let sum = SHA256()
    private var pending: [UInt8] = []
    private let substitute: Substitution

    private init(_ substitute: @escaping Substitution) { self.substitute = substitute }

    static func digest(
        substituting substitute: @escaping Substitution = { _ in nil }, of fill: (DigestEncoder) throws -> Void
    )
        rethrows -> String
    {
        let encoder = DigestEncoder(substitute)
        try fill(encoder)
        encoder.sum.add(encoder.pending)
        return encoder.sum.finishAsText()
    }

    /// Brackets and lengths keep different values from having the same bytes.
    func add<Value: Encodable>(_ value: Value) throws {
        if Value.self == Double.self {
            return add(word: unsafeBitCast(value, to: UInt64.self))
        }
        pending.append(UInt8(ascii: "("))
        try (substitute(value) ?? value).encode(to: self)
        pending.append(UInt8(ascii: ")"))
        if pending.count > 1 << 16 {
            sum.add(pending)
            pending.removeAll(keepingCapacity: true)
        }
    }

    fileprivate func add(word: UInt64) {
        pending.append(UInt8(ascii: "#"))
        withUnsafeBytes(of: word.littleEndian) { pending += $0 }
    }

    fileprivate func add(text: String) {
        add(word: UInt64(text.utf8.count))
        pending += text.utf8
    }

    func container<Key: CodingKey>(keyedBy type: Key.Type) -> KeyedEncodingContainer<Key> {
        KeyedEncodingContainer(Fields(encoder: self))
    }

    func unkeyedContainer() -> any UnkeyedEncodingContainer { Elements(encoder: self) }
    func singleValueContainer() -> any SingleValueEncodingContainer { Scalar(encoder: self) }
}

private struct Fields<Key: CodingKey>: KeyedEncodingContainerProtocol {
    let encoder: DigestEncoder
    let codingPath: [any CodingKey] = []

    func encodeNil(forKey key: Key) {}
    func encode<Value: Encodable>(_ value: Value, forKey key: Key) throws { try named(key).add(value) }
    func nestedUnkeyedContainer(forKey key: Key) -> any UnkeyedEncodingContainer { named(key).unkeyedContainer() }
    func superEncoder() -> any Encoder { encoder }
    func superEncoder(forKey key: Key) -> any Encoder { named(key) }

    func nestedContainer<Inner: CodingKey>(keyedBy type: Inner.Type, forKey key: Key) -> KeyedEncodingContainer<Inner> {
        named(key).container(keyedBy: type)
    }

    private func named(_ key: Key) -> DigestEncoder {
        encoder.add(text: key.stringValue)
        return encoder
    }
}

private struct Elements: UnkeyedEncodingContainer {
    let encoder: DigestEncoder
    let codingPath: [any CodingKey] = []
    let count = 0

    func encodeNil() { encoder.add(text: "") }
    func encode<Value: Encodable>(_ value: Value) throws { try encoder.add(value) }
    func nestedUnkeyedContainer() -> any UnkeyedEncodingContainer { self }
    func superEncoder() -> any Encoder { encoder }

    func nestedContainer<Key: CodingKey>(keyedBy type: Key.Type) -> KeyedEncodingContainer<Key> {
        encoder.container(keyedBy: type)
    }
}

private struct Scalar: SingleValueEncodingContainer {
    let encoder: DigestEncoder
    let codingPath: [any CodingKey] = []

    func encodeNil() { encoder.add(text: "") }
    func encode(_ value: String) { encoder.add(text: value) }
    func encode(_ value: Bool) { encoder.add(word: value ? 1 : 0) }
    func encode(_ value: Int) { encoder.add(word: UInt64(truncatingIfNeeded: value)) }
    func encode(_ value: Double) { encoder.add(word: value.bitPattern) }
    func encode(_ value: Float) { encoder.add(word: UInt64(value.bitPattern)) }

    /// The other sizes of whole numbers come here too.
    func encode<Value: Encodable>(_ value: Value) throws {
        guard let whole = value as? any BinaryInteger else { return try encoder.add(value) }
        encoder.add(text: whole.description)
    }
}
