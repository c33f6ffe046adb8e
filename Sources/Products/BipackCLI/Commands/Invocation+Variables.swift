import Bipack
import BipackCore
import BipackProject

/// Values for a template's variables.
struct GivenValues {
    private(set) var values: [String: JSON] = [:]
    /// For those from a file: the folder that a whole file name is relative to, as seen from the project.
    private(set) var folders: [String: String] = [:]

    /// The same with other values on top.
    func adding(_ others: [String: JSON], from folder: String?) -> GivenValues {
        var sum = self
        for (name, value) in others {
            sum.values[name] = value
            sum.folders[name] = folder
        }
        return sum
    }
}

extension ProjectTemplate {
    func project(with given: GivenValues) throws -> Bipack.Project {
        try project(with: given.values, folders: given.folders)
    }

    /// The folder of a file of data, as seen from the project.
    func folder(of file: InputFile) -> String {
        let own = file.status.isRegular ? file.name.folder : ""
        return own == folder ? "" : (own + ".").realPath?.asFolder ?? own
    }
}

extension InputFile {
    /// `-` is standard input.
    static func operand(_ path: String) throws -> InputFile {
        try path == "-" ? standardInput() : InputFile(path, allowsPipe: true)
    }
}

extension Invocation {
    func project() throws -> Bipack.Project {
        let template = try ProjectTemplate(at: operands[0], in: session)
        return try template.project(with: values(for: template))
    }

    /// Those of each `--data` in turn, and then those of `--set`.
    func values(for template: ProjectTemplate) throws -> GivenValues {
        var given = GivenValues()
        for path in texts(.data) {
            let file = try InputFile.operand(path)
            let data = try DataFile(
                named: file.name, bytes: file.readWhole(), names: template.variables, warnings: session.warnings)
            given = given.adding(data.values, from: template.folder(of: file))
        }
        for setting in texts(.set) {
            let parts = setting.split(separator: "=", maxSplits: 1, omittingEmptySubsequences: false).map(String.init)
            guard parts.count == 2 else { throw Problem.invalid(Option.set.name, "\"\(setting)\" is not NAME=VALUE") }
            given = given.adding([parts[0]: .string(parts[1])], from: nil)
        }
        return given
    }
}
