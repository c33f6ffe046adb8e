import Glibc

/// State that several threads share, and that they can wait on.
final class Monitor<State>: @unchecked Sendable {
    private let mutex = UnsafeMutablePointer<pthread_mutex_t>.allocate(capacity: 1)
    private let changed = UnsafeMutablePointer<pthread_cond_t>.allocate(capacity: 1)
    private var state: State

    init(_ state: State) {
        self.state = state
        pthread_mutex_init(mutex, nil)
        pthread_cond_init(changed, nil)
    }

    deinit {
        pthread_cond_destroy(changed)
        pthread_mutex_destroy(mutex)
        changed.deallocate()
        mutex.deallocate()
    }

    /// Waits until `isReady`, runs `body` alone, and wakes the other waiters.
    func update<Result>(when isReady: (State) -> Bool = { _ in true }, _ body: (inout State) -> Result) -> Result {
        pthread_mutex_lock(mutex)
        while !isReady(state) {
            pthread_cond_wait(changed, mutex)
        }
        let result = body(&state)
        pthread_mutex_unlock(mutex)
        pthread_cond_broadcast(changed)
        return result
    }
}
