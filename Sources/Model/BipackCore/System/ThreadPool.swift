import Synchronization

/// A fixed number of threads that run the tasks of one job in parallel. The calling thread is one of them.
package final class ThreadPool {
    private final class Progress: Sendable {
        let nextTask = Atomic(0)
        let finishedTasks = Monitor(0)
    }

    private let workers: [Worker]
    /// How many threads are left unused, because their cores are known to have other work.
    package var idleThreads = 0

    package init(size: Int) {
        workers = (1..<max(1, size)).map { _ in Worker() }
    }

    package var size: Int { workers.count + 1 }

    /// Calls `body` once for each task, and returns when all are done. Calls that overlap have different thread
    /// numbers.
    package func run(_ taskCount: Int, _ body: @escaping (_ task: Int, _ thread: Int) -> Void) {
        let progress = Progress()
        let runTasks = { (thread: Int) in
            var finished = 0
            while case let task = progress.nextTask.add(1, ordering: .relaxed).oldValue, task < taskCount {
                body(task, thread)
                finished += 1
            }
            progress.finishedTasks.update { $0 += finished }
        }
        for (index, worker) in workers.dropLast(idleThreads).prefix(max(0, taskCount - 1)).enumerated() {
            _ = worker.submit { runTasks(index + 1) }
        }
        runTasks(0)
        // It waits for the tasks and not for the workers, since a worker that never got a core has nothing to finish.
        progress.finishedTasks.update(when: { $0 == taskCount }, { _ in })
    }
}
