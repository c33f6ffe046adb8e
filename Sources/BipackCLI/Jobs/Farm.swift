import BipackCore
import BipackEngine
import BipackProject
import Glibc

/// Sees the shards of a job array through: shows how far they are, and submits again those that are lost.
struct Farm {
    private static let usualShards = 16
    private static let mostTries = 3
    /// A controller that is restarting may not answer for a while.
    private static let mostFailedLooks = 20

    let array: JobArray
    private let style: Progress.Style

    /// - Parameter pieces: There are never more shards than these.
    init(_ call: Invocation, pieces: Int) throws {
        guard !call.operands.contains("-") else {
            throw Problem.invalid("standard input", "cannot be read by the nodes", advice: "save it as a file")
        }
        style = try call.progressStyle()
        // Beside the output, in the nearest folder that exists.
        var parent = String(try call.output.prefix { $0 != "{" }).folder
        while !parent.isEmpty, FileStatus(of: parent) == nil {
            parent = String(parent.dropLast()).folder
        }
        let cores = try call.threads.map { ["--cpus-per-task=\($0)"] } ?? []
        let count = try call.value(.shards, .whole(1...1000)) ?? Self.usualShards
        array = try JobArray(count: min(count, pieces), in: parent, options: cores + call.texts(.sbatch))
        Interruption.onInterrupt(array.close)
    }

    /// Returns what the shards have said, once all have ended with one of some statuses.
    func run(_ words: [String], accepting accepted: Set<Int>) throws -> [String] {
        var tries = Dictionary(uniqueKeysWithValues: (0..<array.count).map { ($0, 1) })
        var (progress, failedLooks) = (Progress(style: style, unit: "shard"), 0)
        try array.submit(Array(0..<array.count), words: words)
        for look in 1... where !tries.isEmpty {
            // Often at first, and then sparing the controller.
            usleep(UInt32(min(3000, 250 + 25 * look)) * 1000)
            Interruption.yieldToInterruption()
            do {
                let queued = try array.queued()
                let ended = tries.keys.filter { !queued.contains($0) }.sorted()
                failedLooks = 0
                let lost = ended.filter { array.status(of: $0).map(accepted.contains) != true }
                for shard in ended {
                    tries[shard] = try lost.contains(shard) ? nextTry(of: shard, after: tries[shard] ?? 0) : nil
                }
                if !lost.isEmpty { try array.submit(lost, words: words) }
            } catch let problem as Problem where problem.subjects == ["squeue"] && failedLooks < Self.mostFailedLooks {
                failedLooks += 1
            }
            let running = tries.keys.reduce(0) { $0 + min(0.99, array.progress(of: $1)) }
            progress.show(done: Double(array.count - tries.count) + running, of: array.count)
            if tries.isEmpty { break }
        }
        Terminal.showStatus("")
        return (0..<array.count).flatMap(array.messages)
    }

    private func nextTry(of shard: Int, after tries: Int) throws -> Int {
        let status = array.status(of: shard)
        let cause = status.map { array.messages(of: shard).last ?? "ended with status \($0)" } ?? "was lost"
        // A wrong call stays wrong, but any other failure may be its node's.
        guard status != 2, tries < Self.mostTries else {
            let advice =
                status == nil ? "check its time and memory limits, and that the nodes share \(array.folder)" : nil
            throw Problem.failed("shard \(shard)", cause, advice: advice)
        }
        Terminal.message(
            "bipack: warning: \(Problem.warning("shard \(shard)", cause, advice: "it is submitted again"))")
        return tries + 1
    }
}
