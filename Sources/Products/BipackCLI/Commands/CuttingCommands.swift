import Bipack
import BipackCore
import BipackEffects
import BipackMedia
import BipackProject

private let copyingNote =
    "What needs no change is copied and not encoded again, unless --no-copy is given. HDR, the date, and the sound's "
    + "rate and channels are kept. So are ten bits, unless they would go into H.264 from another codec."

extension Option {
    static let keep = Option(
        "--keep", "A-B",
        help: "A range to keep, such as 10-1:02.5 or 30-end. Repeat it for several, which play in that order.")
    static let remove = Option("--remove", "A-B", help: "A range to leave out. Repeat it for several.")
    fileprivate static let transition = Option(
        "--transition", "NAME[:SECONDS]", choices: transitionCatalogue.map(\.name),
        help: "A transition at each join, such as dissolve:1; see bipack effects. Default: a cut.")
}

extension Command {
    static let trim = Command(
        name: "trim", operands: ["INPUT"], summary: "Cuts a video or a sound, exactly, and copies what it can.",
        details:
            "Keeps the range from --from up to --to of a video or a sound, or several ranges, or all but some. "
            + "The cuts are exact to the frame.\n\(copyingNote)",
        options: [OptionGroup(title: "Ranges", options: [.from, .to, .keep, .remove, .printProject])]
            + OptionGroup.export(shard: .shard, range: []),
        examples: ["street.mp4 --from 1 --to 3.5 -o part.mp4", "street.mp4 --remove 0-0.5 --remove 2-60f -o tight.mp4"]
    ) { call in
        try call.cut(usesRange: true) {
            let recording = try Recording(call.operands[0], session: call.session)
            return try TrimProject(of: recording, call: call).project()
        }
    }

    static let join = Command(
        name: "join", operands: ["INPUT…"], summary: "Plays videos one after another, and copies what it can.",
        details: "Plays videos or sounds one after another, at the size and the rate of the largest.\n\(copyingNote)",
        options: [OptionGroup(title: "Joins", options: [.transition, .printProject])] + OptionGroup.export,
        examples: [
            "street.mp4 presenter.mp4 -o both.mp4", "street.mp4 presenter.mp4 --transition dissolve:0.5 -o both.mp4",
        ]
    ) { call in
        let transition = try call.text(.transition).map {
            try JoinProject.Transition($0, named: Option.transition.name)
        }
        let names = call.operands.indices.map {
            ("layers[0].layers[\($0)].transition.duration", [call.operands[$0], Option.transition.name])
        }
        try call.cut(names: Dictionary(uniqueKeysWithValues: names)) {
            try JoinProject(call.operands, session: call.session).project(with: transition)
        }
    }
}

extension Invocation {
    /// Exports or prints a project that is cut from the operands.
    ///
    /// - Parameter usesRange: Whether `--from` and `--to` have gone into the project.
    fileprivate func cut(usesRange: Bool = false, names: [String: [String]] = [:], project build: () throws -> JSON)
        throws
    {
        let adjust = { (settings: inout ExportSettings) in
            try checkHasPictures()
            settings.copiesUntouched = !has(.noCopy)
            settings.original = try session.original(of: operands, warnings: session.warnings)
            guard usesRange else { return }
            settings.from = nil
            settings.to = nil
        }
        try renderOrPrint(names: names, adjusting: adjust, project: build)
    }

    private func checkHasPictures() throws {
        guard try Container(forOutput: output).holdsPictures,
            try operands.allSatisfy({ try session.facts(of: $0).picture == nil })
        else { return }
        throw Problem.invalid(try output, "is for pictures, and there is only sound", advice: "write .m4a or .wav")
    }
}
