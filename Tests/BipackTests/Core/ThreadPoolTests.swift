import BipackCore
import Testing

@Suite(.timeLimit(.minutes(10))) struct ThreadPoolTests {
    private final class Resource {}

    @Test func aThreadThatIsHeldBackDelaysNoJobAndKeepsNothingOfIt() {
        let pool = ThreadPool(size: 2)
        let isFree = Monitor(false)
        pool.holdBack(1) { _ = isFree.wait { $0 } }
        defer { isFree.update { $0 = true } }
        let threads = Locked<[Int]>([])
        weak var used: Resource?
        do {
            let resource = Resource()
            used = resource
            pool.run(4) { _, thread in withExtendedLifetime(resource) { threads.withLock { $0.append(thread) } } }
        }
        #expect(threads.withLock { $0 } == [0, 0, 0, 0])
        #expect(used == nil)
    }

    @Test func itJoinsTheJobThatIsRunningWhenItIsLetGo() {
        let pool = ThreadPool(size: 2)
        let started = Monitor<Set<Int>>([])
        pool.holdBack(1) { _ = started.wait { !$0.isEmpty } }
        pool.run(2) { _, thread in
            started.update { _ = $0.insert(thread) }
            _ = started.wait { $0.count == 2 }
        }
        #expect(started.update { $0 } == [0, 1])
    }
}
