import BipackCore
import FoundationEssentials

/// One thing that is wrong, or that was guessed, in words for the person who can mend it.
public struct Diagnostic: Hashable, Sendable, CustomStringConvertible {
    package let problem: Problem

    /// The files and JSON paths that it is about, outermost first, such as `film.json` and `layers[2].opacity`.
    public var subjects: [String] { problem.subjects }
    /// One line: the subjects, the cause and what to do. Its wording may change.
    public var description: String { problem.description }
}

/// Why a call failed. Apart from this, only `CancellationError` and the errors of your own custom code are thrown.
public struct BipackError: Error, Sendable, CustomStringConvertible {
    /// Whether the request was wrong, or carrying it out failed.
    public enum Kind: Sendable {
        /// The project or the settings are wrong: a bad value, a missing file, a passed limit.
        case invalid
        /// The request was right, and carrying it out failed: a damaged file, a full disk.
        case failed
    }

    /// Every problem that was found; at least one.
    public let diagnostics: [Diagnostic]

    /// `invalid` if any of the problems is.
    public var kind: Kind { diagnostics.contains { $0.problem.kind == .invalid } ? .invalid : .failed }
    /// A line for each problem.
    public var description: String { diagnostics.map(\.description).joined(separator: "\n") }

    init(_ error: any Error) { diagnostics = Problems(error).all.map(Diagnostic.init) }
}

extension BipackError: LocalizedError, ProblemCarrier {
    /// The same as `description`.
    public var errorDescription: String? { description }
    package var problems: [Problem] { diagnostics.map(\.problem) }
}

/// Runs `work`, and gives what it throws the library's type.
func withBipackErrors<Result>(_ work: () throws -> Result) throws(BipackError) -> Result {
    do {
        return try work()
    } catch {
        throw BipackError(error)
    }
}

extension URL {
    var filePath: String {
        get throws {
            guard isFileURL else {
                throw Problem.invalid(absoluteString, "is not a file", advice: "Bipack uses no network")
            }
            return path
        }
    }
}
