import BipackCore
import BipackProject
import BipackStudio

extension Option {
    fileprivate static let port = Option("--port", "N", help: "The port on 127.0.0.1. Default: any free one.")
    fileprivate static let studioRoot = Option(
        Option.root.name, "DIR", help: "What the studio may read and write in. Default: the project's folder.")
}

extension Command {
    static let studio = Command(
        name: "studio", operands: ["[PROJECT or VIDEO]"], summary: "Serves an editor to the browser.",
        details: "Serves an editor to the browser and prints its address, which holds a secret. It runs until Ctrl-C.\n"
            + "A video or picture starts a new project beside it. With neither, it opens on the current folder.",
        options: [OptionGroup(title: "Options", options: [.port, .studioRoot, .threads])],
        examples: ["holiday.mov", "film.json --port 8080 --root .."]
    ) { call in
        let studio = try Studio(
            opening: call.operands.first, root: call.text(.root), port: call.value(.port, .whole(0...65535)) ?? 0,
            threads: call.threads)
        Interruption.onInterrupt(studio.close)
        try studio.start()
        if let loadError = studio.loadError {
            Message(severity: .warning, code: "warning", text: "\(loadError)").tell()
        }
        try Terminal.output(studio.address)
        Message(note: "open that address in a browser; Ctrl-C stops the studio").tell()
        Interruption.waitForSignal()
    }
}
