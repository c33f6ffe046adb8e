import Bipack
import BipackCore
import BipackMedia
import BipackProject

let projectNote = "PROJECT is a JSON file, - for standard input, or a media file, which stands for one layer."

extension Option {
    static let picture = Option("--output", short: "-o", "OUT.png", help: "The picture to write: .png or .jpg.")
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
}
