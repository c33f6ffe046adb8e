import BipackCore
import BipackProject

/// The connections to the open pages, each with its queue of messages.
///
/// A message is two lengths of four bytes, low byte first, then JSON of the first length, then bytes of the second.
final class PageConnections: Sendable {
    /// One page's stream of messages. Releasing it removes the page.
    final class Connection {
        fileprivate let queue: Monitor<[Message]>
        fileprivate let leave: () -> Void

        fileprivate init(queue: Monitor<[Message]>, leave: @escaping () -> Void) {
            self.queue = queue
            self.leave = leave
        }

        deinit { leave() }

        /// A quiet stream gets an empty message each second, since only writing shows that a page has gone.
        func next() -> [UInt8] {
            _ = queue.wait(until: { !$0.isEmpty }, orUntil: .now + .seconds(1))
            return queue.update { $0.isEmpty ? Message(kind: "idle", [:]) : $0.removeFirst() }.bytes
        }
    }

    fileprivate struct Message {
        let kind: String
        let bytes: [UInt8]

        init(kind: String, _ fields: JSON, payload: [UInt8] = []) {
            var header = fields
            header["kind"] = .string(kind)
            let text = Array(header.description.utf8)
            let lengths = [text.count, payload.count].flatMap { count in
                (0..<4).map { UInt8(truncatingIfNeeded: count >> (8 * $0)) }
            }
            self.kind = kind
            bytes = lengths + text + payload
        }
    }

    private struct State {
        var queues: [Monitor<[Message]>] = []
        /// The latest message of each kind, which a page gets first when it connects.
        var latest: [Message] = []
    }

    private static let longestQueue = 128

    private let state = Locked(State())

    /// - Parameter whenEmpty: Is called if this is the last page to leave.
    func join(whenEmpty: @escaping () -> Void) -> Connection {
        let queue = state.withLock { state in
            state.queues.append(Monitor(state.latest))
            state.latest.removeAll { $0.kind == "notice" }
            return state.queues[state.queues.count - 1]
        }
        return Connection(queue: queue) { [state] in
            let isEmpty = state.withLock { state in
                state.queues.removeAll { $0 === queue }
                return state.queues.isEmpty
            }
            if isEmpty { whenEmpty() }
        }
    }

    /// Sends a state, of which only the latest counts. A slow page skips the earlier ones.
    func show(_ kind: String, _ fields: JSON, payload: [UInt8] = []) {
        let message = Message(kind: kind, fields, payload: payload)
        state.withLock { state in
            state.latest = state.latest.filter { $0.kind != kind } + [message]
            for queue in state.queues {
                queue.update { $0 = $0.filter { $0.kind != kind } + [message] }
            }
        }
    }

    func play(_ fields: JSON, samples: [UInt8]) { enqueue(Message(kind: "sound", fields, payload: samples)) }

    /// Sends a notice. With no page open, it is kept for the first that connects.
    func notify(_ notice: String) { enqueue(Message(kind: "notice", ["text": .string(notice)]), waits: true) }

    private func enqueue(_ message: Message, waits: Bool = false) {
        state.withLock { state in
            if waits, state.queues.isEmpty, state.latest.count < Self.longestQueue {
                state.latest.append(message)
            }
            for queue in state.queues {
                queue.update { $0 += $0.count < Self.longestQueue ? [message] : [] }
            }
        }
    }
}
