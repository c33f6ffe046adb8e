import Bipack
import BipackCore
import BipackMedia
import BipackPlan
import BipackProject

private let projectNote = "PROJECT is a JSON file, - for standard input, or a media file, which stands for one layer."

extension Option {
    fileprivate static let at = Option("--at", "TIME", help: "Seconds (1.5), 1:02.5 or frames (48f). Default: 0.")
    fileprivate static let picture = Option(
        "--output", short: "-o", "OUT.png", help: "The picture to write: .png or .jpg.")
}

extension Command {
    static let render = Command(
        name: "render", operands: ["PROJECT"], summary: "Exports a project.",
        details: "Exports a project. OUT is replaced only when the export is complete.\n\(projectNote)",
        options: [OptionGroup(title: "Project", options: [.set])] + OptionGroup.export,
        examples: ["film.json -o film.mp4", "film.json --from 10 --to 15 --preset ultrafast -o draft.mp4"]
    ) { call in
        let settings = try call.exportSettings()
        try call.export(call.project(), settings: settings)
    }

    static let frame = Command(
        name: "frame", operands: ["PROJECT"], summary: "Writes the frame that shows at one time.",
        details: "Writes the frame that shows at one time. A PNG has alpha if the background has.\n\(projectNote)",
        options: [
            OptionGroup(
                title: "Options",
                options: [.picture, .at, .scale, .size, .colorSpace, .depth, .set, .renderer, .threads, .root])
        ],
        examples: ["film.json --at 1:02.5 -o still.png", "clip.mp4 --at 48f -o thumbnail.jpg"]
    ) { call in
        let settings = try call.exportSettings()
        let time = try call.time(.at) ?? 0
        guard try Container(forOutput: call.output).isImage else {
            throw Problem.invalid(
                try call.output, "is not a picture", advice: "write .png or .jpg, or use bipack render")
        }
        try call.export(call.project(), frameAt: time, settings: settings)
    }

    static let check = Command(
        name: "check", operands: ["PROJECT"], summary: "Reports every problem of a project and its files.",
        details: "Reports every problem of a project and its files, one a line, without rendering.\n\(projectNote)",
        options: [OptionGroup(title: "Options", options: [.set, .root])], examples: ["film.json"]
    ) { call in
        let timeline: Timeline
        do {
            timeline = try call.check(call.project()).timeline
        } catch {
            throw ProblemList(problems: Problems(error).all)
        }
        for autoValue in timeline.autoValues {
            try Terminal.output("\(autoValue.effect).\(autoValue.parameter): auto is \(autoValue.value)")
        }
        let seconds = timeline.rate.instant(ofFrame: timeline.frameCount).double.short
        let length = timeline.hasDuration ? "\(timeline.frameCount) frames, \(seconds) s" : "no duration (one picture)"
        let sound = timeline.mix.tracks.isEmpty ? "no sound" : "with sound"
        try Terminal.output("OK: \(timeline.size), \(timeline.rate.perSecond.double.short) fps, \(length), \(sound)")
    }
}

extension Invocation {
    var variables: [String: String] {
        get throws {
            try texts(.set).reduce(into: [:]) { variables, setting in
                let parts = setting.split(separator: "=", maxSplits: 1, omittingEmptySubsequences: false).map(
                    String.init)
                guard parts.count == 2 else {
                    throw Problem.invalid(Option.set.name, "\"\(setting)\" is not NAME=VALUE")
                }
                variables[parts[0]] = parts[1]
            }
        }
    }

    func project() throws -> Bipack.Project {
        try ProjectTemplate(at: operands[0], in: session).project(with: variables)
    }
}
