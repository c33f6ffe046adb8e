import BipackCore
import Glibc

/// Ends the program on Ctrl-C, SIGTERM or a hang-up: at once, whatever other threads wait for, and with no temporary
/// files left.
enum Interruption {
    private static let cancel = Locked<[() -> Void]>([])

    /// Call before any other thread exists, so that they all inherit the blocked signals.
    static func watch() {
        // A closed pipe and a file size limit are then errors of the write, which get a message.
        signal(SIGPIPE, SIG_IGN)
        signal(SIGXFSZ, SIG_IGN)

        var signals = watched
        pthread_sigmask(SIG_BLOCK, &signals, nil)
        var thread = pthread_t()
        if pthread_create(&thread, nil, { _ in Interruption.waitAndExit() }, nil) != 0 {
            pthread_sigmask(SIG_UNBLOCK, &signals, nil)
        }
    }

    /// Waits for a call of the library. Cancelling its task removes what it has written before that returns.
    static func waitFor<Value: Sendable>(_ work: @escaping @Sendable () async throws -> Value) throws -> Value {
        let task = cancel.withLock { cancel in
            let task = Task(operation: work)
            cancel.append(task.cancel)
            return task
        }
        return try blocking { try await task.value }
    }

    /// Blocks until a signal ends the program.
    static func waitForSignal() -> Never {
        while true {
            pause()
        }
    }

    /// Ends the program without unloading FFmpeg's many libraries, which would only take time.
    static func exit(_ status: Int32) -> Never { _exit(status) }

    /// For what must be undone before the program ends.
    static func onInterrupt(_ react: @escaping @Sendable () -> Void) { cancel.withLock { $0.append(react) } }

    private static var watched: sigset_t {
        var signals = sigset_t()
        sigemptyset(&signals)
        sigaddset(&signals, SIGINT)
        sigaddset(&signals, SIGTERM)
        // nohup ignores a hang-up, and waiting for it would undo that.
        var hangUp = sigaction()
        if sigaction(SIGHUP, nil, &hangUp) == 0, hangUp.__sigaction_handler.sa_handler == nil {
            sigaddset(&signals, SIGHUP)
        }
        return signals
    }

    private static func waitAndExit() -> UnsafeMutableRawPointer? {
        var signals = watched
        var received = Int32(0)
        sigwait(&signals, &received)
        // The lock is never given back, so the abandoned export is not reported as a failure.
        return cancel.withLock { cancel in
            for react in cancel.reversed() {
                react()
            }
            Terminal.showStatus("")
            _exit(130)
        }
    }

    /// Waits for ever if an interruption is being handled.
    static func yieldToInterruption() { cancel.withLock { _ in } }
}
