import BipackCore

/// Does tasks that need each other's results, each once. It does not recurse, so a chain of them may be of any length.
///
/// A task calls `require` before it reads a result. If that is not there yet, the task is stopped and tried again later.
final class TaskOrder<Task: Hashable & Sendable> {
    private enum State {
        case waiting, done, failed
    }

    private struct Unfinished: Error {
        let tasks: [Task]
    }

    /// Ends a task that needs one whose problem has been noted already.
    struct Abandoned: Error {}

    private(set) var problems = Problems()
    private var states: [Task: State] = [:]

    /// - Parameter mayFail: Whether it is enough that they have been tried.
    func require(_ tasks: [Task], mayFail: Bool = false) throws {
        let unfinished = tasks.filter { states[$0, default: .waiting] == .waiting }
        guard unfinished.isEmpty else { throw Unfinished(tasks: unfinished) }
        guard mayFail || tasks.allSatisfy({ states[$0] == .done }) else { throw Abandoned() }
    }

    /// - Parameter circle: The problem of some tasks of which each needs the next, and the last the first.
    func run(_ first: [Task], perform: (Task) throws -> Void, circle: ([Task]) -> Problem) {
        var stack = Array(first.reversed())
        while let task = stack.last {
            guard states[task, default: .waiting] == .waiting else {
                stack.removeLast()
                continue
            }
            states[task] = .waiting
            let needed = attempt(task, perform)
            guard let start = needed.first(where: { states[$0] == .waiting }).flatMap(stack.lastIndex) else {
                stack += needed.reversed()
                continue
            }
            problems.add(circle(stack[start...].filter { states[$0] == .waiting }))
            states[task] = .failed
        }
    }

    /// - Returns: The tasks that must be done first.
    private func attempt(_ task: Task, _ perform: (Task) throws -> Void) -> [Task] {
        do {
            try perform(task)
            states[task] = .done
        } catch let unfinished as Unfinished {
            return unfinished.tasks
        } catch {
            problems.add(error is Abandoned ? Problems() : Problems(error))
            states[task] = .failed
        }
        return []
    }
}
