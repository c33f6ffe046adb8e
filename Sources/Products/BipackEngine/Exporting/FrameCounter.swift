import BipackCore

/// How many frames of an export came from where.
package struct FrameCounts: Hashable, Sendable {
    package var copied = 0
    package var cached = 0
    package var encoded = 0

    var total: Int { copied + cached + encoded }
}

/// Counts the frames of an export that are done, and reports each change with the share of the work that it stands for.
package final class FrameCounter {
    package typealias Report = (_ done: Int, _ total: Int, _ fraction: Double) -> Void

    private(set) var counts = FrameCounts()
    private let total: Int
    private let toEncode: Int
    private let lightWork: Double
    private let report: Report

    /// - Parameters:
    ///   - toEncode: The frames that are expected to be neither copied nor cached.
    ///   - lightWork: The work of any other frame, where an encoded one's is 1.
    init(total: Int, toEncode: Int, lightWork: Double, report: @escaping Report) {
        self.total = total
        self.toEncode = toEncode
        self.lightWork = lightWork
        self.report = report
    }

    func advance(_ kind: WritableKeyPath<FrameCounts, Int>, by count: Int = 1) {
        counts[keyPath: kind] += count
        // Another process may put a segment into the cache, or remove one, so a frame can turn out to be of the other
        // kind than was expected.
        let heavy = counts.encoded.clamped(to: counts.total - (total - toEncode)...toEncode)
        report(counts.total, total, work(counts.total, ofWhichHeavy: heavy) / work(total, ofWhichHeavy: toEncode))
    }

    private func work(_ frames: Int, ofWhichHeavy heavy: Int) -> Double {
        Double(heavy) + lightWork * Double(frames - heavy)
    }
}
