import BipackCore

/// Hands values to any number of streams. A stream ends for good when its reader is cancelled, so each reader has its own.
final class Broadcast<Value: Sendable>: Sendable {
    private struct State {
        var feeds: [AsyncStream<Value>.Continuation] = []
        var latest: Value?
        var isFinished = false
    }

    private let state = Locked(State())

    /// - Parameter backlog: The most values that wait for the reader. Older ones are dropped.
    func stream(backlog: Int, startsWithLatest: Bool) -> AsyncStream<Value> {
        let (stream, feed) = AsyncStream<Value>.makeStream(bufferingPolicy: .bufferingNewest(backlog))
        state.withLock { state in
            guard !state.isFinished else { return feed.finish() }
            if startsWithLatest, let latest = state.latest {
                feed.yield(latest)
            }
            state.feeds.append(feed)
        }
        return stream
    }

    func send(_ value: Value) {
        state.withLock { state in
            state.latest = value
            state.feeds.removeAll { if case .terminated = $0.yield(value) { true } else { false } }
        }
    }

    func finish() {
        state.withLock { state in
            for feed in state.feeds {
                feed.finish()
            }
            state = State(isFinished: true)
        }
    }
}
