import BipackCore

/// Tells the user why a farm's shards wait, once for each reason.
struct WaitingNotice {
    /// Every job waits for these a moment.
    private static let usualReasons: Set<Substring> = [
        "Priority", "Resources", "JobArrayTaskLimit", "BeginTime", "Prolog",
    ]
    private static let usualWait = Duration.seconds(5)

    private var told = Set<Substring>()
    private var lastRunning = ContinuousClock.now

    /// Throws if the shards would wait for ever.
    ///
    /// - Parameter queued: Slurm's reason for each shard.
    mutating func tell(_ queued: [Int: Substring]) throws {
        if let reason = queued.values.first(where: Slurm.isHopeless) {
            throw Problem.failed(
                nil, "Slurm can never start the shards (\(reason))",
                advice: "change what --threads or --sbatch asks for")
        }
        let reasons = Set(queued.values).subtracting(["None", ""])
        if queued.values.contains("None") { lastRunning = .now }
        let isLong = .now - lastRunning > Self.usualWait
        for reason in (isLong ? reasons : reasons.subtracting(Self.usualReasons)).sorted() {
            say("the shards wait in Slurm's queue: \(reason)")
        }
    }

    mutating func tell(ofSilence problem: Problem) { say("Slurm does not answer, and is asked again: \(problem)") }

    private mutating func say(_ text: String) {
        if told.insert(text[...]).inserted { Message(note: text).tell() }
    }
}
