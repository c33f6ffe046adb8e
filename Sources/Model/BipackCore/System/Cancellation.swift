/// A flag that asks long work to stop. Any thread may set it, and the work checks it often.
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

    /// Registers cleanup that cannot wait for the work's next check. It runs at once if the work is cancelled already.
    package func onCancel(_ react: @escaping @Sendable () -> Void) {
        state.withLock { $0.isCancelled ? react() : $0.reactions.append(react) }
    }

    package var isCancelled: Bool { state.withLock { $0.isCancelled } }

    package func check() throws {
        guard !isCancelled else { throw Problem.failed(nil, "was cancelled") }
    }
}
