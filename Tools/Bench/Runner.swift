import BipackCore
import Glibc

/// Runs commands in the benchmark's folder, and measures them.
struct Runner {
    struct Result {
        var seconds = Double.infinity
        var megabytes = Double.infinity
    }

    let ffmpeg = getenv("FFMPEG").map { String(cString: $0) } ?? "ffmpeg"
    let bipack: String

    init(bipack: String, folder: String) throws {
        guard let program = bipack.realPath else { throw Problem.invalid(bipack, "no such program") }
        self.bipack = program
        mkdir(folder, 0o777)
        guard chdir(folder) == 0 else { throw Problem.failed(folder, "cannot be entered: \(lastSystemError)") }
    }

    /// The best run of each command. They take turns, so that a slow minute of the machine falls on all alike.
    func timeInTurn(_ commands: [[String]], rounds: Int = 5) throws -> [Result] {
        var best = commands.map { _ in Result() }
        for _ in 0..<rounds {
            for (index, command) in commands.enumerated() {
                let result = try run(command)
                best[index].seconds = min(best[index].seconds, result.seconds)
                best[index].megabytes = min(best[index].megabytes, result.megabytes)
            }
        }
        return best
    }

    /// Its output goes nowhere.
    @discardableResult
    func run(_ command: [String]) throws -> Result {
        var actions = posix_spawn_file_actions_t()
        posix_spawn_file_actions_init(&actions)
        posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, "/dev/null", O_WRONLY, 0)
        let arguments = command.map { strdup($0) } + [nil]
        defer {
            posix_spawn_file_actions_destroy(&actions)
            for argument in arguments { free(argument) }
        }
        var child = pid_t()
        var status = Int32()
        var usage = rusage()
        let start = ContinuousClock.now
        guard posix_spawnp(&child, command[0], &actions, nil, arguments, environ) == 0,
            wait4(child, &status, 0, &usage) == child, status == 0
        else { throw Problem.failed(command.joined(separator: " "), "failed") }
        return Result(seconds: start.duration(to: .now) / .seconds(1), megabytes: Double(usage.ru_maxrss) / 1024)
    }

    /// A call of FFmpeg. No word of it holds a space.
    func peer(_ words: String) -> [String] {
        [ffmpeg, "-nostdin", "-v", "error", "-y"] + words.split(separator: " ").map(String.init)
    }

    /// FFmpeg decoding clips and doing nothing with them: the floor under any job on those clips.
    func decoding(_ clips: [String]) -> [String] {
        peer((clips.map { "-i \($0)" } + clips.indices.map { "-map \($0):v" }).joined(separator: " ") + " -f null -")
    }

    /// Saves a project, and returns the call that renders it.
    func rendering(_ name: String, layers: [String], keys: String = "", options: [String] = ["-o", "-"]) throws
        -> [String]
    {
        try save(#"{\#(keys)"layers": [\#(layers.joined(separator: ",\n"))]}"#, as: name + ".json")
        return [bipack, "render", name + ".json"] + options
    }

    func size(of name: String) -> Double { Double(FileStatus(of: name)?.byteCount ?? 0) }

    func save(_ text: String, as name: String) throws { try save(Array(text.utf8), as: name) }

    func save(_ bytes: [UInt8], as name: String) throws {
        guard let file = fopen(name, "w") else { throw Problem.failed(name, "cannot be written: \(lastSystemError)") }
        fwrite(bytes, 1, bytes.count, file)
        fclose(file)
    }

    func contents(of name: String) throws -> [UInt8] {
        guard let file = fopen(name, "r") else { throw Problem.failed(name, "cannot be read: \(lastSystemError)") }
        defer { fclose(file) }
        let capacity = Int(size(of: name))
        return Array(unsafeUninitializedCapacity: capacity) { $1 = fread($0.baseAddress, 1, capacity, file) }
    }
}

/// A video layer.
func video(_ file: String, _ keys: String...) -> String {
    "{" + ([#""type": "video", "src": "\#(file)""#] + keys).joined(separator: ", ") + "}"
}
