/// Reads the fields of a header, highest bit first. Past the end it gives zeros and sets `isOverrun`.
struct BitReader {
    private(set) var isOverrun = false
    private let bytes: [UInt8]
    private var position = 0

    /// - Parameter bytes: Only the first few are kept, since every header that is read here is short.
    init(_ bytes: some Sequence<UInt8>) {
        self.bytes = Array(bytes.prefix(32))
    }

    mutating func flag() -> Bool {
        defer { position += 1 }
        guard position / 8 < bytes.count else {
            isOverrun = true
            return false
        }
        return bytes[position / 8] & (0x80 >> (position % 8)) != 0
    }

    /// - Parameter bitCount: Up to 32.
    mutating func number(_ bitCount: Int) -> Int {
        (0..<bitCount).reduce(0) { value, _ in 2 * value + (flag() ? 1 : 0) }
    }

    mutating func skip(_ bitCount: Int) { position += bitCount }

    /// H.264's unsigned Exp-Golomb code. Nil if it is cut short, or too large for an id.
    mutating func expGolomb() -> Int? {
        guard let zeros = (0...16).first(where: { _ in flag() }) else { return nil }
        let value = (1 << zeros) - 1 + number(zeros)
        return isOverrun ? nil : value
    }
}
