import Glibc

/// State that several threads share, and that they can wait on.
package final class Monitor<State>: @unchecked Sendable {
    private let mutex = UnsafeMutablePointer<pthread_mutex_t>.allocate(capacity: 1)
    private let changed = UnsafeMutablePointer<pthread_cond_t>.allocate(capacity: 1)
    private var state: State

    package init(_ state: State) {
        self.state = state
        pthread_mutex_init(mutex, nil)
        var attributes = pthread_condattr_t()
        pthread_condattr_init(&attributes)
        pthread_condattr_setclock(&attributes, CLOCK_MONOTONIC)
        pthread_cond_init(changed, &attributes)
    }

    deinit {
        pthread_cond_destroy(changed)
        pthread_mutex_destroy(mutex)
        changed.deallocate()
        mutex.deallocate()
    }

    /// Waits until `isReady` or the deadline, and returns the state as it is then.
    package func wait(until isReady: (State) -> Bool, orUntil deadline: ContinuousClock.Instant? = nil) -> State {
        pthread_mutex_lock(mutex)
        defer { pthread_mutex_unlock(mutex) }
        while !isReady(state) {
            guard let left = deadline.map({ ContinuousClock.now.duration(to: $0) }) else {
                pthread_cond_wait(changed, mutex)
                continue
            }
            guard left > .zero else { break }
            var time = timespec()
            clock_gettime(CLOCK_MONOTONIC, &time)
            let (seconds, attoseconds) = (.seconds(time.tv_sec) + .nanoseconds(time.tv_nsec) + left).components
            time = timespec(tv_sec: Int(seconds), tv_nsec: Int(attoseconds / 1_000_000_000))
            pthread_cond_timedwait(changed, mutex, &time)
        }
        return state
    }

    /// Runs `body` under the lock, and wakes the waiting threads.
    package func update<Result>(_ body: (inout State) -> Result) -> Result { update(when: { _ in true }, body) }

    /// Waits until `isReady`, runs `body` under the lock, and wakes the other waiting threads.
    func update<Result>(when isReady: (State) -> Bool, _ body: (inout State) -> Result) -> Result {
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
