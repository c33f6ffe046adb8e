import BipackCore
import BipackProject

/// One line of standard error: a warning, an error, or a note of what has been done.
struct Message {
    enum Style: String, CaseIterable {
        case text, json
    }

    enum Severity: String {
        case error, warning, info
    }

    private static let chosenStyle = Locked(Style.text)

    let severity: Severity
    let code: String
    let text: String
    /// In the project, if it is about a value there.
    var path: String?
    /// Further keys of its JSON.
    var details: JSON = [:]

    static var style: Style {
        get { chosenStyle.withLock { $0 } }
        set { chosenStyle.withLock { $0 = newValue } }
    }

    var json: JSON {
        let own: JSON = [
            "severity": .string(severity.rawValue), "code": .string(code), "path": path.map(JSON.string) ?? .null,
            "message": .string(text),
        ]
        return .object((own.members ?? []) + (details.members ?? []))
    }

    func tell() {
        let line = "bipack: " + (severity == .warning ? "warning: " : "") + text
        Terminal.message(Self.style == .json ? json.description : line)
    }
}

extension Message {
    /// A problem with no code of its own has that of its kind.
    init(_ problem: Problem) {
        self.init(
            severity: problem.kind == .warning ? .warning : .error, code: problem.code?.rawValue ?? "\(problem.kind)",
            text: problem.description, path: problem.subjects.prefix(3).first(where: Project.isPath)?.withoutCopyNumbers
        )
    }

    init(note text: String, code: String = "note") {
        self.init(severity: .info, code: code, text: text.withVisibleControls)
    }

    /// From a line that another run of this program has written with `--messages json`.
    init?(_ json: JSON) {
        guard let severity = json["severity"]?.string.flatMap(Severity.init), let code = json["code"]?.string,
            let text = json["message"]?.string
        else { return nil }
        self.init(severity: severity, code: code, text: text, path: json["path"]?.string)
        details = .object(json.members?.filter { self.json[$0.key] == nil } ?? [])
    }
}
