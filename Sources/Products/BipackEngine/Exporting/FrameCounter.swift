/// Counts the frames of an export that are done, and reports each change.
package final class FrameCounter {
    package typealias Report = (_ done: Int, _ total: Int) -> Void

    private let total: Int
    private let report: Report
    private var done = 0

    init(total: Int, report: @escaping Report) {
        self.total = total
        self.report = report
    }

    func advance(by count: Int) {
        done += count
        report(done, total)
    }
}
