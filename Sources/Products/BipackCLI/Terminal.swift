import BipackCore
import Glibc

/// Standard output and standard error. A status line at the bottom of the latter stays under the messages.
enum Terminal {
    private static let status = Locked("")

    static var errorIsTerminal: Bool { isatty(STDERR_FILENO) == 1 }
    static var outputIsTerminal: Bool { isatty(STDOUT_FILENO) == 1 }

    /// The columns of the terminal that standard error goes to.
    static var width: Int {
        var size = winsize()
        return ioctl(STDERR_FILENO, UInt(TIOCGWINSZ), &size) == 0 && size.ws_col > 0 ? Int(size.ws_col) : 80
    }

    /// Prints a command's result.
    static func output(_ text: String) throws {
        guard write(text + "\n", to: STDOUT_FILENO) else {
            throw Problem.failed("standard output", "cannot be written: \(lastSystemError)")
        }
    }

    static func message(_ line: String) {
        status.withLock { _ = write(($0.isEmpty ? "" : "\r\u{1B}[K") + line + "\n" + $0, to: STDERR_FILENO) }
    }

    /// Replaces the status line. An empty one removes it.
    static func showStatus(_ line: String) {
        status.withLock { shown in
            guard shown != line else { return }
            shown = line
            write("\r\u{1B}[K" + line, to: STDERR_FILENO)
        }
    }

    @discardableResult
    private static func write(_ text: String, to descriptor: Int32) -> Bool {
        Array(text.utf8).withUnsafeBytes { $0.write(to: descriptor) }
    }
}
