import Bipack
import BipackCore
import BipackPlan
import BipackProject

extension Option {
    fileprivate static let problemsAsJSON = Option("--json", help: "Prints the errors and warnings as one JSON object.")
    fileprivate static let layoutAsJSON = Option("--json", help: "Prints one JSON object in place of the table.")
    fileprivate static let count = Option("--count", "N", help: "How many frames, spread evenly. Default: 12.")
    fileprivate static let sheetAt = Option(
        at.name, "TIME",
        help: "A frame to show, in place of --count: a time, a share (50%) or end. Repeat it for several.")
}

/// The commands that tell about a project without exporting it.
extension Command {
    static let check = Command(
        name: "check", operands: ["PROJECT"], summary: "Reports every problem of a project and its files.",
        details: "Reports every problem of a project and its files, one a line, without rendering. "
            + "It also warns of layers that never show, and of texts that leave the canvas.\n\(projectNote)",
        options: [OptionGroup(title: "Options", options: [.problemsAsJSON, .set, .data, .root])],
        examples: ["film.json", "film.json --json"]
    ) { call in
        guard !call.has(.problemsAsJSON) else { return try call.quiet.printProblems() }
        var problems = Problems()
        guard let timeline = problems.attempt({ try call.check(call.project()).timeline }) else {
            throw ProblemList(problems: problems.all)
        }
        for autoValue in timeline.autoValues {
            try Terminal.output("\(autoValue.effect).\(autoValue.parameter): auto is \(autoValue.value)")
        }
        try Terminal.output("OK: \(timeline.summary), \(timeline.mix.tracks.isEmpty ? "no sound" : "with sound")")
    }

    static let layout = Command(
        name: "layout", operands: ["PROJECT"], summary: "Tells where and when each layer lands.",
        details: "Tells when each layer shows, where it lies on the canvas at one time, and the size of its letters. "
            + "It draws nothing.\n\(projectNote)",
        options: [OptionGroup(title: "Options", options: [.at, .layoutAsJSON, .set, .data, .root])],
        examples: ["film.json --at 50%", "film.json --json"]
    ) { call in
        let time = try call.moments.last ?? 0
        let layout = try Interruption.waitFor { [project = try call.project(), context = try call.context()] in
            try await project.layout(at: time, in: context)
        }
        try Terminal.output(call.has(.layoutAsJSON) ? layout.json.formatted() : layout.table)
    }

    static let sheet = Command(
        name: "sheet", operands: ["PROJECT"], summary: "Writes a contact sheet.",
        details: "Writes one picture of several frames in a grid, each with its time.\n\(projectNote)",
        options: [
            OptionGroup(
                title: "Options", options: [.picture, .count, .sheetAt, .set, .data, .renderer, .threads, .root])
        ],
        examples: ["film.json -o sheet.png", "film.json --at 0 --at 50% --at end -o sheet.jpg"]
    ) { call in
        guard !call.has(.count) || !call.has(.at) else {
            throw Problem.invalid(
                Option.count.name, "is given as well as \(Option.at.name)", advice: "give one of the two")
        }
        let count = try call.value(.count, ExportRanges.sheetFrames) ?? 12
        let frames = try call.has(.at) ? SheetFrames.at(call.moments) : .evenly(count)
        try Interruption.waitFor {
            [output = try call.output, project = try call.project(), context = try call.context()] in
            try await project.exportContactSheet(frames, toPath: output, in: context)
        }
    }
}

extension Invocation {
    fileprivate func printProblems() throws {
        var errors = Problems()
        errors.attempt { try check(project()) }
        let problems = (errors.all + session.warnings.all).map { Message($0).json }
        try Terminal.output((["problems": .array(problems)] as JSON).formatted())
        guard errors.all.isEmpty else { throw ProblemList(problems: errors.all, isTold: true) }
    }
}
