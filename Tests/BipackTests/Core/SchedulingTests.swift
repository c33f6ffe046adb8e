import BipackCore
import Glibc
import Testing

private let ordinary: Int32 = 0
private let batch: Int32 = 3
private let idle: Int32 = 5

private func choose(_ policy: Int32) -> Bool {
    var parameters = sched_param()
    return sched_setscheduler(0, policy, &parameters) == 0
}

private func onNewThread<Value>(_ work: @escaping () throws -> Value) throws -> Value {
    try Worker().submit(work).wait()
}

@Suite(.enabled("the kernel lets a thread choose its policy") { try onNewThread { choose(batch) && choose(ordinary) } })
struct SchedulingTests {
    @Test func batchWorkPassesItsPolicyOnAndThenGivesItUp() throws {
        let policies = try onNewThread {
            try withBatchScheduling { [sched_getscheduler(0), try onNewThread { sched_getscheduler(0) }] }
                + [sched_getscheduler(0)]
        }
        #expect(policies == [batch, batch, ordinary])
    }

    @Test func aLowPriorityStays() throws {
        let niceness = { getpriority(__priority_which_t(PRIO_PROCESS.rawValue), 0) }
        let (before, during, after) = try onNewThread {
            lowerThreadPriority()
            return (niceness(), withBatchScheduling(niceness), niceness())
        }
        #expect(before >= 10 && during == before && after == before)
    }

    @Test(arguments: [batch, idle])
    func aPolicyThatWasChosenStays(policy: Int32) throws {
        let policies = try onNewThread {
            choose(policy) ? [withBatchScheduling { sched_getscheduler(0) }, sched_getscheduler(0)] : []
        }
        #expect(policies == [policy, policy])
    }
}
