import Bipack
import BipackCore
import BipackProject

extension Option {
    static let printProject = Option("--print-project", help: "Prints the project instead of rendering it.")
}

/// For the commands that build a project from their options.
extension Invocation {
    /// An option's value as it would stand in a project, once it is known to be right.
    func json<Value>(_ option: Option, _ format: ValueFormat<Value>) throws -> JSON? {
        try value(option, format).flatMap { _ in text(option).map(JSON.init(typed:)) }
    }

    /// Exports a project that a command has built, or prints it.
    ///
    /// - Parameters:
    ///   - names: What to call paths of the project in messages. The user has not seen it, so others are left out.
    ///   - adjust: Changes the settings that the options give.
    func renderOrPrint(
        names: [String: [String]] = [:], adjusting adjust: (inout ExportSettings) throws -> Void = { _ in },
        project build: () throws -> JSON
    ) throws {
        let chosen = try has(.printProject) ? nil : exportSettings()
        var project: Bipack.Project
        let autoValues: [Timeline.AutoValue]
        do {
            project = Bipack.Project(try build())
            if var settings = chosen {
                try adjust(&settings)
                return try export(project, settings: settings)
            }
            autoValues = try check(project).timeline.autoValues
        } catch {
            var problem = Problems(error).all[0]
            problem.subjects = problem.subjects.flatMap { names[$0] ?? ($0.hasPrefix("layers[") ? [] : [$0]) }
            throw problem
        }
        for autoValue in autoValues {
            let path = JSONPath(parsing: autoValue.effect).appending(autoValue.parameter)
            project.keys.json = try project.keys.json.setting(autoValue.value.json, at: path)
        }
        try Terminal.output(project.json)
    }
}
