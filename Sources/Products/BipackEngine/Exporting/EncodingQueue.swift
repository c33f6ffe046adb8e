import BipackCore

/// Does the encoder's work on a thread of its own, at most a few frames behind the drawing.
final class EncodingQueue {
    private static let backlog = 2

    private let worker: Worker
    private var jobs: [Pending<Void>] = []

    init(_ workplace: Workplace) { worker = Worker(isThreaded: workplace.threads > 1) }

    /// Throws what an earlier job has thrown.
    func add(_ job: @escaping () throws -> Void) throws {
        jobs.append(worker.submit(job))
        if jobs.count > Self.backlog {
            try jobs.removeFirst().wait()
        }
    }

    func finish() throws {
        while !jobs.isEmpty {
            try jobs.removeFirst().wait()
        }
    }
}
