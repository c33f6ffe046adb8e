import Glibc

/// The result of a job that may still be running: a future.
package struct Pending<Value>: Sendable {
    fileprivate let outcome = Monitor<Result<Value, any Error>?>(nil)

    package var isReady: Bool { outcome.update { $0 != nil } }

    package func wait() throws -> Value {
        try outcome.update(when: { $0 != nil }, { $0! }).get()
    }
}

/// A thread that does jobs one after another.
///
/// Jobs block in FFmpeg for a long time, which Swift's cooperative pool does not allow. Whatever only the jobs of one
/// worker touch needs no lock.
package final class Worker {
    private typealias Job = () -> Void
    /// A nil job ends the thread.
    private typealias Inbox = Monitor<[Job?]>

    private let inbox = Inbox([])
    private var thread: pthread_t?

    /// Building a drawing recurses once for each effect. This is enough for the most that a project may have.
    private static let drawingStackBytes = 64 << 20

    /// - Parameters:
    ///   - isThreaded: If false, or if the system has no thread to give, jobs run as they are submitted.
    ///   - drawsFrames: Whether it needs a renderer's deep stack.
    package init(isThreaded: Bool = true, drawsFrames: Bool = false) {
        guard isThreaded else { return }
        var attributes = pthread_attr_t()
        pthread_attr_init(&attributes)
        defer { pthread_attr_destroy(&attributes) }
        if drawsFrames {
            pthread_attr_setstacksize(&attributes, Self.drawingStackBytes)
        }
        var created = pthread_t()
        let argument = Unmanaged.passRetained(inbox)
        if pthread_create(&created, &attributes, { Worker.work(from: $0!) }, argument.toOpaque()) == 0 {
            thread = created
        } else {
            argument.release()
        }
    }

    /// Waits for the jobs that were submitted.
    deinit {
        guard let thread else { return }
        inbox.update { $0.append(nil) }
        pthread_join(thread, nil)
    }

    package func submit<Value>(_ work: @escaping () throws -> Value) -> Pending<Value> {
        let pending = Pending<Value>()
        let job: Job = {
            let result = Result(catching: work)
            pending.outcome.update { $0 = result }
        }
        if thread == nil {
            job()
        } else {
            inbox.update { $0.append(job) }
        }
        return pending
    }

    /// Does one job on a thread that nobody waits for.
    package static func detach(_ job: @escaping @Sendable () -> Void) throws {
        let worker = Worker(drawsFrames: true)
        guard let thread = worker.thread.take() else {
            try MemoryCap.ruleOut(forAllocationsOf: drawingStackBytes)
            throw Problem.failed(nil, "the system has no thread to give")
        }
        worker.inbox.update { $0 += [job, nil] }
        pthread_detach(thread)
    }

    private static func work(from argument: UnsafeMutableRawPointer) -> UnsafeMutableRawPointer? {
        let inbox = Unmanaged<Inbox>.fromOpaque(argument).takeRetainedValue()
        while let job = inbox.update(when: { !$0.isEmpty }, { $0.removeFirst() }) {
            job()
        }
        return nil
    }
}

/// Waits for asynchronous work, on a thread that is not of Swift's cooperative pool.
package func blocking<Value: Sendable>(_ work: @escaping @Sendable () async throws -> Value) throws -> Value {
    let pending = Pending<Value>()
    Task {
        let result = await Task(operation: work).result
        pending.outcome.update { $0 = result }
    }
    return try pending.wait()
}
