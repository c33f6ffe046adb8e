/// Something that went wrong, or that was guessed, in words for the person who can mend it.
package struct Problem: Error, Hashable, Sendable, CustomStringConvertible {
    package enum Kind: Hashable, Sendable {
        /// The call or the project is wrong: a bad value, a missing file, a passed limit.
        case invalid
        /// The request was right, and carrying it out failed.
        case failed
        /// The work goes on, with a result that may surprise.
        case warning
    }

    /// What a script can tell the common problems by. The names are part of the command line's JSON.
    package enum Code: String, CaseIterable, Sendable {
        case syntax
        case unknownKey = "unknown-key"
        case missingKey = "missing-key"
        case invalidValue = "invalid-value"
        case unknownVariable = "unknown-variable"
        case unknownLayer = "unknown-layer"
        case missingFile = "missing-file"
        case missingFont = "missing-font"
        case missingLetters = "missing-letters"
        case textShortened = "text-shortened"
        case neverShows = "never-shows"
        case leavesCanvas = "leaves-canvas"
    }

    package var kind: Kind
    /// The files, JSON paths and options that it is about, outermost first.
    package var subjects: [String]
    package var cause: String
    package var advice: String?
    package var code: Code?

    package static func invalid(_ subject: String?, _ cause: String, advice: String? = nil) -> Problem {
        Problem(kind: .invalid, subjects: subject.map { [$0] } ?? [], cause: cause, advice: advice)
    }

    package static func failed(_ subject: String?, _ cause: String, advice: String? = nil) -> Problem {
        Problem(kind: .failed, subjects: subject.map { [$0] } ?? [], cause: cause, advice: advice)
    }

    package static func warning(_ subject: String?, _ cause: String, advice: String? = nil) -> Problem {
        Problem(kind: .warning, subjects: subject.map { [$0] } ?? [], cause: cause, advice: advice)
    }

    /// For a file that is no longer what it was when the job began.
    package static func changed(_ path: String) -> Problem {
        .failed(path, "changed during the export", advice: "export again")
    }

    /// The same problem, as part of something larger: the layer that names a file, or the file that holds a layer.
    package func within(_ subject: String?) -> Problem {
        var problem = self
        problem.subjects.insert(contentsOf: subject.map { [$0] } ?? [], at: 0)
        return problem
    }

    package func coded(_ code: Code?) -> Problem {
        var problem = self
        problem.code = code
        return problem
    }

    /// One line, whatever the user's text holds.
    package var description: String {
        ((subjects + [cause]).joined(separator: ": ") + (advice.map { "; \($0)" } ?? "")).withVisibleControls
    }
}

/// Every problem that one pass found, so that the user can mend them together.
package struct Problems: Error, Sendable {
    package private(set) var all: [Problem] = []
    private var seen = Set<Problem>()

    package init() {}

    package init(_ error: any Error) {
        for problem in (error as? any ProblemCarrier)?.problems ?? [error as? Problem ?? .failed(nil, "\(error)")] {
            add(problem)
        }
    }

    /// One that is there already is not added again: a group's `defaults` are read once for each of its layers.
    ///
    /// - Returns: Whether it is new.
    @discardableResult
    package mutating func add(_ problem: Problem) -> Bool {
        guard seen.insert(problem).inserted else { return false }
        all.append(problem)
        return true
    }

    package mutating func add(_ problems: Problems, within subject: String? = nil) {
        for problem in problems.all {
            add(problem.within(subject))
        }
    }

    /// The result of `work`, or nil after noting why it failed.
    @discardableResult
    package mutating func attempt<Result>(within subject: @autoclosure () -> String? = nil, _ work: () throws -> Result)
        -> Result?
    {
        do {
            return try work()
        } catch {
            add(Problems(error), within: subject())
            return nil
        }
    }

    package func throwIfAny() throws {
        guard all.isEmpty else { throw self }
    }
}

/// An error that is several problems.
package protocol ProblemCarrier: Error {
    var problems: [Problem] { get }
}

extension Problems: ProblemCarrier {
    package var problems: [Problem] { all }
}

/// Runs `work`, and names `subject` in whatever it throws.
package func within<Result>(_ subject: String?, _ work: () throws -> Result) throws -> Result {
    var problems = Problems()
    guard let result = problems.attempt(within: subject, work) else { throw problems }
    return result
}
