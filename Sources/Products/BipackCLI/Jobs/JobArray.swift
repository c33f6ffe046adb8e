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
        { cd "$place" && "$program" "$command" --shard "$shard" --progress json "$@"; } 2>"$report.log"
        status=$?
        echo $status >"$report.status"
        exit $status

        """

    /// With its last slash. It is removed with all that is in it.
    let folder: String
    let count: Int
    private let name = "bipack-" + String(UInt64.random(in: 0 ... .max), radix: 36)
    private let options: [String]
    /// The lock is held while submitting, so that nothing is submitted after the rest has been cancelled.
    private let isClosed = Locked(false)

    /// - Parameters:
    ///   - parent: A folder that the nodes share.
    ///   - options: For sbatch.
    init(count: Int, in parent: String, options: [String]) throws {
        self.count = count
        self.options = options
        folder = "\(try Self.real(parent + ".").asFolder).\(name)/"
    }

    /// - Parameter words: The command, and its arguments.
    func submit(_ shards: [Int], words: [String]) throws {
        try isClosed.withLock { isClosed in
            guard !isClosed else { return }
            try Array(Self.script.utf8).save(as: folder + "job.sh")
            for shard in shards {
                removeFile(folder + "\(shard).status")
                removeFile(folder + "\(shard).log")
            }
            let array = shards.count == count ? "0-\(count - 1)" : shards.map(String.init).joined(separator: ",")
            let own = ["--job-name=" + name, "--array=" + array, "--output=/dev/null", folder + "job.sh"]
            let arguments = try [folder, "\(count)", Self.real("."), Self.real("/proc/self/exe")] + words
            try Self.slurm(["sbatch"] + options + own + arguments)
        }
    }

    /// The shards that wait or run, and Slurm's word for why each waits.
    func queued() throws -> [Int: Substring] {
        let listing = try Self.slurm(["squeue", "--noheader", "--array", "--name=" + name, "--format=%K %r"])
        var reasons: [Int: Substring] = [:]
        for line in listing.lines {
            let words = line.split(separator: " ")
            guard let shard = words.first.flatMap({ Int($0) }) else { continue }
            reasons[shard] = words.dropFirst().first ?? ""
        }
        return reasons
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

    /// Its warnings and errors.
    func messages(of shard: Int) -> [String] {
        read("\(shard).log").lines.filter { !$0.isEmpty && $0.first != "{" }.map {
            String($0.trimmingPrefix("bipack: "))
        }
    }

    /// Cancels what is left, and removes the folder.
    func close() {
        isClosed.withLock { isClosed in
            guard !isClosed, FileStatus(of: folder) != nil else {
                isClosed = true
                return
            }
            isClosed = true
            _ = try? Self.slurm(["scancel", "--name=" + name])
            // A shard that is being stopped may write once more.
            for _ in 0..<25 where (try? queued().isEmpty) == false {
                sleepThread(for: .milliseconds(200))
            }
            ExportCache(folder: folder).remove()
            for name in folder.folderEntries {
                removeFile(folder + name)
            }
            removeEmptyFolder(folder)
        }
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

    @discardableResult
    private static func slurm(_ words: [String]) throws -> String {
        try runProgram(words, ifMissing: "run this on a machine that can submit Slurm jobs")
    }
}
