/// Asks long work to stop. Any thread may cancel, and the work looks often.
package final class Cancellation: Sendable {
    private let state = Locked<(isCancelled: Bool, reactions: [@Sendable () -> Void])>((false, []))

    package init() {}

    /// Returns once every reaction has run.
    package func cancel() {
        state.withLock { state in
            for react in state.reactions {
                react()
            }
            state = (true, [])
        }
    }

    /// For what cannot wait until the work looks. It runs at once if it is too late already.
    package func onCancel(_ react: @escaping @Sendable () -> Void) {
        state.withLock { $0.isCancelled ? react() : $0.reactions.append(react) }
    }

    package func check() throws {
        guard state.withLock({ !$0.isCancelled }) else { throw Problem.failed(nil, "was cancelled") }
    }
}
