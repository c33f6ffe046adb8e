/// Collects warnings from any thread, and delivers each different one once.
package final class Warnings: Sendable {
    private let seen = Locked(Problems())
    private let deliver: @Sendable (Problem) -> Void

    package init(deliver: @escaping @Sendable (Problem) -> Void = { _ in }) {
        self.deliver = deliver
    }

    package var all: [Problem] { seen.withLock { $0.all } }

    package func add(_ subject: String?, _ cause: String, advice: String? = nil, code: Problem.Code? = nil) {
        let warning = Problem.warning(subject, cause, advice: advice).coded(code)
        seen.withLock { seen in
            if seen.add(warning) { deliver(warning) }
        }
    }
}
