import Bipack
import BipackCore
import BipackProject

/// The shards of one call of this program, as a Slurm job array. They report through files in a shared folder.
final class JobArray: Sendable {
    /// Always this text. Paths and values come as its arguments, and so are never read as shell.
    private static let script = """
        #!/bin/sh
        report=$1$SLURM_ARRAY_TASK_ID shard=$SLURM_ARRAY_TASK_ID/$2 place=$3 program=$4 command=$5
        shift 5
        { cd "$place" && "$program" "$command" --shard "$shard" --progress json --messages json "$@"; } 2>"$report.log"
        status=$?
        echo $status >"$report.status"
        exit $status

        """

    private struct State {
        var slurm: Slurm
        var isClosed = false
        /// Whether any shard may be in Slurm's queue.
        var mayBeQueued = false
    }

    /// With its last slash. It is removed with all that is in it.
    let folder: String
    let count: Int
    /// The lock is held while submitting, so that nothing is submitted after the rest has been cancelled.
    private let state: Locked<State>

    /// - Parameters:
    ///   - parent: A folder that the nodes share.
    ///   - options: For sbatch.
    init(count: Int, in parent: String, options: [String]) throws {
        self.count = count
        let name = "bipack-" + String(UInt64.random(in: 0 ... .max), radix: 36)
        state = Locked(State(slurm: Slurm(name: name, options: options)))
        folder = "\(try Self.real(parent + ".").asFolder).\(name)/"
    }

    /// - Parameter words: The command, and its arguments.
    func submit(_ shards: [Int], words: [String]) throws {
        try state.withLock { state in
            guard !state.isClosed else { return }
            try Array(Self.script.utf8).save(as: folder + "job.sh")
            for shard in shards {
                for name in ["\(shard).status", "\(shard).log", "slurm-\(shard)"] {
                    removeFile(folder + name)
                }
            }
            let tasks = shards.count == count ? "0-\(count - 1)" : shards.map(String.init).joined(separator: ",")
            let arguments = try [folder, "\(count)", Self.real("."), Self.real("/proc/self/exe")] + words
            do {
                try state.slurm.submit(tasks: tasks, logs: folder + "slurm-", script: [folder + "job.sh"] + arguments)
                state.mayBeQueued = true
            } catch let problem as Problem {
                // The controller may have taken a job whose answer was lost.
                state.mayBeQueued = state.mayBeQueued || Slurm.isPassing(problem)
                throw problem
            }
        }
    }

    var isThrottled: Bool { slurm.throttle != nil }

    /// The shards that wait or run, and Slurm's words for why each waits.
    func queued() throws -> [Int: Substring] { try slurm.queued() }

    /// Call it once every shard has ended, and there is nothing left to cancel.
    func noteAllEnded() { state.withLock { $0.mayBeQueued = false } }

    /// Whether it has begun to run since it was last submitted.
    func hasStarted(_ shard: Int) -> Bool { folder.folderEntries.contains("\(shard).log") }

    /// The limit that Slurm has killed a shard for, if it has.
    func exceededLimit(of shard: Int) -> String? {
        let evidence = ((slurm.endState(of: shard) ?? "") + read("slurm-\(shard)", last: 1 << 14)).lowercased()
        if ["out_of_memory", "oom-kill", "oom_kill", "memory limit"].contains(where: evidence.contains) {
            return "memory"
        }
        return ["timeout", "time limit", "deadline"].contains(where: evidence.contains) ? "time" : nil
    }

    /// Nil unless the shard has come to its end by itself.
    func status(of shard: Int) -> Int? {
        // Listing the folder makes a network file system look again, and forget that a file was not there.
        guard folder.folderEntries.contains("\(shard).status") else { return nil }
        return Int(read("\(shard).status").trimmed).flatMap { $0 < 128 ? $0 : nil }
    }

    /// From 0 to 1.
    func progress(of shard: Int) -> Double { lastRecord(of: shard)?["fraction"]?.double?.clamped(to: 0...1) ?? 0 }

    /// Of a batch's shard, once it has tried them all.
    func failedRows(of shard: Int) -> Int {
        guard let record = lastRecord(of: shard), record["row"] == record["rows"] else { return 0 }
        return Int(record["failed"]?.double?.clamped(to: 0...1e9) ?? 0)
    }

    /// Its warnings and errors, and what became of its rows. A line that is no JSON is from the shell, a library or a crash.
    func messages(of shard: Int) -> [Message] {
        read("\(shard).log").lines.filter { !$0.isEmpty }.compactMap { line in
            guard line.first == "{" else { return Message(note: String(line)) }
            return (try? JSON(parsing: String(line))).flatMap(Message.init)
        }
    }

    /// Cancels what is left, and removes the folder. If shards may still run, the folder stays for them.
    func close() {
        state.withLock { state in
            let wasClosed = state.isClosed
            state.isClosed = true
            guard !wasClosed, FileStatus(of: folder) != nil, !state.mayBeQueued || cancel(with: state.slurm) else {
                return
            }
            ExportCache(folder: folder).remove()
            for name in folder.folderEntries {
                removeFile(folder + name)
            }
            removeEmptyFolder(folder)
        }
    }

    private var slurm: Slurm { state.withLock { $0.slurm } }

    /// False after a warning if that has failed.
    private func cancel(with slurm: Slurm) -> Bool {
        do {
            try slurm.cancel()
        } catch {
            let warning = Problem.warning(
                nil, "the shards may still run (\(error)), so \(folder) is kept",
                advice: "run scancel --name=\(slurm.name), and then remove it")
            Message(warning).tell()
            return false
        }
        // A shard that is being stopped may write once more.
        for _ in 0..<25 {
            guard (try? slurm.queued().isEmpty) == false else { break }
            sleepThread(for: .milliseconds(200))
        }
        return true
    }

    private func lastRecord(of shard: Int) -> JSON? {
        read("\(shard).log", last: 1 << 14).lines.reversed().lazy.compactMap { try? JSON(parsing: String($0)) }
            .first { $0["fraction"] != nil }
    }

    /// - Parameter last: How many bytes of its end are wanted.
    private func read(_ name: String, last: Int = .max) -> String {
        guard let file = try? InputFile(folder + name) else { return "" }
        file.seek(to: max(0, file.status.byteCount - last))
        return String(decoding: (try? file.read(upTo: .max)) ?? [], as: UTF8.self)
    }

    private static func real(_ path: String) throws -> String {
        guard let real = path.realPath else { throw Problem.failed(path, "cannot be found: \(lastSystemError)") }
        return real
    }

}
