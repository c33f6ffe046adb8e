/// Gives the packets of a stream in order, and then nil.
package typealias PacketReader = () throws -> Packet?

/// Reads one packet ahead, so that its time is known before it is taken.
struct PacketQueue {
    /// Nil after the last.
    private(set) var first: Packet?
    private let next: PacketReader

    init(_ next: @escaping PacketReader) throws {
        self.next = next
        try advance()
    }

    mutating func advance() throws { first = try next() }
}
