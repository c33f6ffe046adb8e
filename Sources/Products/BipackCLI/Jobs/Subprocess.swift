import BipackCore
import Glibc

/// Runs a program that is on the path, with no shell between. Returns what it printed, or throws what it complained of.
///
/// - Parameter prefix: It is not given the environment variables whose names begin so.
@discardableResult
func runProgram(_ words: [String], hidingVariables prefix: String? = nil, ifMissing advice: String) throws -> String {
    let output = try Capture()
    let errors = try Capture()
    var actions = posix_spawn_file_actions_t()
    var attributes = posix_spawnattr_t()
    var signals = sigset_t()
    posix_spawn_file_actions_init(&actions)
    posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0)
    posix_spawn_file_actions_adddup2(&actions, output.descriptor, STDOUT_FILENO)
    posix_spawn_file_actions_adddup2(&actions, errors.descriptor, STDERR_FILENO)
    // It must not inherit the signals that are blocked here, nor get the terminal's Ctrl-C in the middle of its work.
    posix_spawnattr_init(&attributes)
    sigemptyset(&signals)
    posix_spawnattr_setsigmask(&attributes, &signals)
    posix_spawnattr_setflags(&attributes, Int16(POSIX_SPAWN_SETSIGMASK | POSIX_SPAWN_SETPGROUP))
    let arguments = words.map { strdup($0) } + [nil]
    defer {
        posix_spawn_file_actions_destroy(&actions)
        posix_spawnattr_destroy(&attributes)
        for argument in arguments { free(argument) }
    }
    let variables = sequence(first: environ) { $0 + 1 }.lazy.map(\.pointee).prefix { $0 != nil }
    let environment =
        variables.filter { variable in prefix.map { !String(cString: variable!).hasPrefix($0) } ?? true } + [nil]
    var child = pid_t()
    var status = Int32()
    errno = posix_spawnp(&child, words[0], &actions, &attributes, arguments, Array(environment))
    guard errno == 0 else { throw Problem.failed(words[0], "cannot be run: \(lastSystemError)", advice: advice) }
    while waitpid(child, &status, 0) < 0, errno == EINTR {}
    guard status == 0 else {
        let complaints = errors.text.lines.filter { !$0.isEmpty }.map { $0.trimmingPrefix(words[0] + ": ") }
        throw Problem.failed(words[0], complaints.isEmpty ? "failed" : complaints.joined(separator: "; "))
    }
    return output.text
}

/// A nameless file, which unlike a pipe cannot fill up while its reader waits.
private final class Capture {
    private let file: UnsafeMutablePointer<FILE>

    init() throws {
        guard let file = tmpfile() else {
            throw Problem.failed(nil, "no temporary file can be made: \(lastSystemError)")
        }
        self.file = file
    }

    deinit { fclose(file) }

    var descriptor: Int32 { fileno(file) }
    var text: String {
        String(decoding: (try? InputFile("/proc/self/fd/\(descriptor)").readWhole()) ?? [], as: UTF8.self)
    }
}

func environmentVariable(_ name: String) -> String? { getenv(name).map { String(cString: $0) } }
