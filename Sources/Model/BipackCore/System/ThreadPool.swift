import Synchronization

/// A fixed number of threads that run the tasks of one job in parallel. The calling thread is one of them.
package final class ThreadPool {
    /// Neighbouring tasks, which are taken in order.
    private final class Share: Sendable {
        private let next: Atomic<Int>
        private let end: Int

        init(_ tasks: Range<Int>) {
            next = Atomic(tasks.lowerBound)
            end = tasks.upperBound
        }

        func take() -> Int? {
            let task = next.add(1, ordering: .relaxed).oldValue
            return task < end ? task : nil
        }
    }

    /// Lets go of what the tasks use, although a helper that is late may still have the job in its queue.
    private final class Body {
        var call: ((_ task: Int, _ thread: Int) -> Void)?
    }

    private let workers: [Worker]

    package init(size: Int) {
        workers = (1..<max(1, size)).map { _ in Worker() }
    }

    package var size: Int { workers.count + 1 }

    /// Keeps some threads out of the jobs until `wait` returns, because their cores have other work. They then join the
    /// job that is running.
    package func holdBack(_ count: Int, until wait: @escaping () -> Void) {
        for worker in workers.suffix(count) {
            _ = worker.submit(wait)
        }
    }

    /// Calls `body` once for each task, and returns when all are done. Calls that overlap have different thread
    /// numbers.
    ///
    /// Each thread does a share of neighbouring tasks before it helps with those of the others. So in one job after
    /// another it has much the same part of a picture, which is still in its core's cache.
    package func run(_ taskCount: Int, _ body: @escaping (_ task: Int, _ thread: Int) -> Void) {
        let helpers = workers.prefix(max(0, taskCount - 1))
        let threads = helpers.count + 1
        let shares = (0..<threads).map { Share(taskCount * $0 / threads..<taskCount * ($0 + 1) / threads) }
        let finishedTasks = Monitor(0)
        let shared = Body()
        shared.call = body
        defer { shared.call = nil }
        let runTasks = { (thread: Int) in
            var finished = 0
            for share in shares[thread...] + shares[..<thread] {
                while let task = share.take() {
                    shared.call?(task, thread)
                    finished += 1
                }
            }
            finishedTasks.update { $0 += finished }
        }
        for (index, worker) in helpers.enumerated() {
            _ = worker.submit { runTasks(index + 1) }
        }
        runTasks(0)
        // It waits for the tasks and not for the workers, since a worker that never got a core has nothing to finish.
        finishedTasks.update(when: { $0 == taskCount }, { _ in })
    }
}
