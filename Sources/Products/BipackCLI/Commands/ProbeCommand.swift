import Bipack
import BipackCore
import BipackProject

extension Option {
    static let json = Option("--json", help: "Prints JSON.")
}

extension Command {
    static let probe = Command(
        name: "probe", operands: ["FILE"], summary: "Says how a media file will be read.",
        details: "Says how a media file will be read: its upright size in square pixels, its rate, length and colour. "
            + "In JSON, what does not apply is null.",
        options: [OptionGroup(title: "Options", options: [.json, .root])], examples: ["clip.mov", "clip.mov --json"]
    ) { call in
        let report = MediaInfo(try call.session.facts(of: call.operands[0])).report
        let rows = (report.members ?? []).filter { $0.value != .null }.map { ($0.key, $0.value.inWords) }
        try Terminal.output(call.has(.json) ? report.formatted() : table(rows, column: 14))
    }
}

extension JSON {
    fileprivate var inWords: String {
        if case .bool(let isTrue) = self { return isTrue ? "yes" : "no" }
        let parts = members?.map { "\($0.key) \($0.value.inWords)" }
        return parts?.joined(separator: ", ") ?? string ?? double?.short ?? description
    }
}
