import BipackCore

/// Slurm's commands, for the jobs of one name.
struct Slurm {
    let name: String
    /// The most tasks that may run at once, if the user has said so with `--array=%N`.
    let throttle: Int?
    /// The user's, for sbatch.
    private let options: [String]
    /// Those that the user has named, and those that sbatch has chosen from them.
    private let namedClusters: [String]
    private var usedClusters = Set<String>()

    init(name: String, options: [String]) {
        var options = options
        self.name = name
        let array = Self.value(ofOption: "--array", short: "-a", in: options, orVariables: ["SBATCH_ARRAY_INX"])
        throttle = array?.firstIndex(of: "%").flatMap { Int(array?[$0...].dropFirst() ?? "") }
        let clusters = Self.value(
            ofOption: "--cluster", short: "-M", in: options, orVariables: ["SBATCH_CLUSTERS", "SLURM_CLUSTERS"])
        namedClusters = clusters?.split(separator: ",").map(String.init) ?? []
        for range in Self.words(ofOption: "--array", short: "-a", in: options).reversed() {
            options.removeSubrange(range)
        }
        self.options = options
    }

    /// - Parameters:
    ///   - tasks: Their numbers, as `--array` takes them.
    ///   - logs: Slurm's own messages about a task go to this path followed by its number.
    ///   - script: With its arguments.
    mutating func submit(tasks: String, logs: String, script: [String]) throws {
        // A backslash would turn off the replacing of %a, and a % in the path would be replaced.
        let output = logs.contains("\\") ? "/dev/null" : logs.replacing("%", with: "%%") + "%a"
        let own = ["--job-name=" + name, "--array=" + tasks + (throttle.map { "%\($0)" } ?? ""), "--output=" + output]
        let answer = try Self.run(["sbatch"] + options + own + script).trimmed
        // "Submitted batch job 7 on cluster NAME", or "7;NAME" with --parsable.
        if answer.contains(" on cluster ") || answer.contains(";"),
            let cluster = answer.split(whereSeparator: "; ".contains).last
        {
            usedClusters.insert(String(cluster))
        }
    }

    /// The tasks that wait or run, and why each waits. One that runs has the reason `None`.
    func queued() throws -> [Int: Substring] { Dictionary(try list("%K %r")) { $1 } }

    /// How the last run of a task has ended, such as `TIMEOUT`, for as long as the controller remembers it.
    func endState(of task: Int) -> Substring? {
        let runs = (try? list("%K %A %T", options: ["--states=all"])) ?? []
        let jobs = runs.filter { $0.task == task }.map { $0.rest.split(separator: " ") }
        return jobs.max { Int($0.first ?? "") ?? 0 < Int($1.first ?? "") ?? 0 }?.last
    }

    /// scancel takes one cluster at a time.
    func cancel() throws {
        for cluster in clusters.isEmpty ? [[]] : clusters.map({ ["--clusters=" + $0] }) {
            try Self.run(["scancel", "--name=" + name] + cluster, hiding: "SCANCEL_")
        }
    }

    private var clusters: [String] { usedClusters.isEmpty ? namedClusters : usedClusters.sorted() }

    /// Without `--all`, squeue leaves out the jobs in hidden partitions.
    private func list(_ format: String, options: [String] = []) throws -> [(task: Int, rest: Substring)] {
        let place = clusters.isEmpty ? [] : ["--clusters=" + clusters.joined(separator: ",")]
        let words = ["squeue", "--noheader", "--array", "--all", "--name=" + name, "--format=" + format]
        return try Self.run(words + place + options, hiding: "SQUEUE_").lines.compactMap { line in
            let task = line.trimmed.prefix { $0 != " " }
            return Int(task).map { ($0, line[task.endIndex...].trimmed) }
        }
    }

    /// A user's own variables for squeue and scancel would narrow which jobs those see.
    @discardableResult
    private static func run(_ words: [String], hiding prefix: String? = nil) throws -> String {
        try runProgram(words, hidingVariables: prefix, ifMissing: "run this on a machine that can submit Slurm jobs")
    }

    private static func value(ofOption long: String, short: String, in options: [String], orVariables names: [String])
        -> String?
    {
        guard let words = words(ofOption: long, short: short, in: options).last.map({ options[$0] }),
            let last = words.last
        else {
            return names.lazy.compactMap(environmentVariable).first
        }
        guard words.count == 1 else { return last }
        return String(
            (last.hasPrefix(long) ? last.drop { $0 != "=" }.dropFirst() : last.dropFirst(short.count)).trimmed)
    }

    /// Where an option stands with its value: in one word, or in two. A long one may end in an s.
    private static func words(ofOption long: String, short: String, in options: [String]) -> [Range<Int>] {
        options.indices.compactMap { index in
            let word = options[index]
            guard word.hasPrefix(short) || [long, long + "s"].contains(String(word.prefix { $0 != "=" })) else {
                return nil
            }
            let isAlone = [short, long, long + "s"].contains(word)
            return index..<min(options.count, index + (isAlone ? 2 : 1))
        }
    }
}

extension Slurm {
    /// Slurm accepts a job that no limit or setting will ever let start, and lets it wait. `PartitionNodeLimit` is not
    /// among these, since it also stands for nodes that are drained.
    static func isHopeless(_ reason: Substring) -> Bool {
        let word = reason.prefix(while: \.isLetter)
        let limitsOneJob =
            (word.hasPrefix("QOS") || word.hasPrefix("Assoc"))
            && (word.contains("PerJob") || word.contains("PerNode") || word.hasPrefix("QOSMin"))
        return limitsOneJob
            || [
                "PartitionConfig", "PartitionTimeLimit", "BadConstraints", "MaxMemPerLimit", "InvalidAccount",
                "AccountNotAllowed",
                "InvalidQOS", "QOSNotAllowed", "DependencyNeverSatisfied",
            ].contains(word)
    }

    /// Whether a command has failed because the controller did not answer, as while its backup takes over.
    static func isPassing(_ problem: Problem) -> Bool {
        let signs = [
            "unable to contact", "timed out", "connection", "zero bytes", "standby", "temporarily", "communication",
            "socket",
        ]
        guard !problem.cause.hasPrefix("cannot be run") else { return false }
        return problem.subjects == ["squeue"]
            || (problem.subjects == ["sbatch"] && signs.contains(where: problem.cause.lowercased().contains))
    }
}
