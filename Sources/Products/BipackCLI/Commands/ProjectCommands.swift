import Bipack
import BipackCore
import BipackMedia
import BipackProject

let projectNote =
    "PROJECT is a JSON file, - for standard input, an OpenTimelineIO file (.otio), or a media file, which stands for one layer."

extension Option {
    static let picture = Option("--output", short: "-o", "OUT.png", help: "The picture to write: .png or .jpg.")
    fileprivate static let converted = Option(
        "--output", short: "-o", "OUT", help: "The file to write: .json or .otio.")
}

extension Command {
    static let render = Command(
        name: "render", operands: ["PROJECT"], summary: "Exports a project.",
        details: "Exports a project. OUT is replaced only when the export is complete.\n\(projectNote)",
        options: [OptionGroup(title: "Project", options: [.set, .data])] + OptionGroup.export,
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
                options: [.picture, .at, .scale, .size, .colorSpace, .depth, .set, .data, .renderer, .threads, .root])
        ],
        examples: ["film.json --at 1:02.5 -o still.png", "clip.mp4 --at 48f -o thumbnail.jpg"]
    ) { call in
        let settings = try call.exportSettings()
        let time = try call.moments.last ?? 0
        guard try Container(forOutput: call.output).isImage else {
            throw Problem.invalid(
                try call.output, "is not a picture", advice: "write .png or .jpg, or use bipack render")
        }
        try call.export(call.project(), frameAt: time, settings: settings)
    }

    static let convert = Command(
        name: "convert", operands: ["IN"], summary: "Converts a project to or from OpenTimelineIO.",
        details: "Converts a project to a timeline of OpenTimelineIO (.otio), or such a timeline to a project (.json). "
            + "What the other side cannot hold is a warning. It needs no media, and fetches nothing.",
        options: [OptionGroup(title: "Options", options: [.converted, .set, .data, .root])],
        examples: ["cut.json -o cut.otio", "cut.otio -o back.json"]
    ) { call in
        let output = try call.output
        try call.session.convert(call.project(), to: output)
    }
}
