import Bipack
import BipackCore
import BipackMedia
import BipackProject

extension Option {
    static let skipExisting = Option(
        "--skip-existing", help: "Leaves out the rows whose output is there, and so resumes.")
    static let dryRun = Option("--dry-run", help: "Checks every row and its files, and prints the outputs' names.")
    static let shards = Option(
        "--shards", "N", help: "The tasks of the job array. Default: 16, or one for each piece if that is fewer.")
    static let sbatch = Option(
        "--sbatch", "OPTION", help: "An option for sbatch, as in --sbatch=--partition=render. Repeat it for several.")
    static let farm = Option("--farm", help: "Runs the rows on a Slurm cluster.")
    fileprivate static let rowAt = Option(
        at.name, "TIME", help: "Makes a picture of each row, at a time, a share (50%) or end. OUT is .png or .jpg.")
    fileprivate static let rowShard = Option(
        Option.shard.name, "I/N", help: "Exports only share I of N of the rows, from 0.")
}

extension Command {
    static let batch = Command(
        name: "batch", operands: ["PROJECT", "ROWS"], summary: "Exports a project once for each row of a spreadsheet.",
        details: "Exports a project once for each row of a CSV or JSON Lines file, whose columns set its variables. "
            + "In OUT, {{name}} is a variable or a column, and {{row}} the row's number. "
            + "With one of those in its name, each row gets a --report of its own; else the rows are added up.\n"
            + "A bad row fails alone: the others go on, and the exit status is 1. "
            + "At the end it says how many were made, skipped and failed, and why each failed.",
        options: [
            OptionGroup(
                title: "Rows",
                options: [.set, .data, .rowAt, .dryRun, .skipExisting, .rowShard, .farm, .shards, .sbatch])
        ]
            + OptionGroup.export(shard: nil),
        examples: ["invitation.json guests.csv -o 'out/{{name}}.mp4' --cache cache"]
    ) { call in
        let strays: [Option] = call.has(.farm) ? [.shard] : [.shards, .sbatch]
        if let stray = strays.first(where: call.has) {
            throw Problem.invalid(stray.name, "does nothing \(call.has(.farm) ? "with" : "without") --farm")
        }
        guard try call.output != Container.standardOutput else {
            throw Problem.invalid("-o -", "cannot hold several videos", advice: "name files, as in 'out/{{row}}.mp4'")
        }
        _ = try call.exportSettings()
        let batch = try Batch(call)
        guard !call.has(.farm) || call.has(.dryRun) else { return try call.farm(batch) }
        try call.announceRenderer()
        try BatchRun(batch, call: call).run()
    }

    static let farm = Command(
        name: "farm", operands: ["PROJECT"], summary: "Exports a project on a Slurm cluster.",
        details: "Encodes a project's segments as a Slurm job array, submits a lost shard again, and joins them here. "
            + "The nodes must see this program, the project's files and OUT's folder at the same paths. "
            + "--threads is also each task's number of cores.",
        options: [OptionGroup(title: "Farm", options: [.set, .data, .shards, .sbatch])]
            + OptionGroup.export(shard: nil),
        examples: ["film.json -o film.mp4 --shards 32 --sbatch=--partition=render"]
    ) { call in
        var settings = try call.exportSettings()
        let project = try call.project()
        let segmentCount = try project.segmentCount(toPath: call.output, settings: settings, in: call.context())
        // Where every frame is copied, the nodes would have nothing to do.
        guard segmentCount > 0 else { return try call.export(project, settings: settings) }
        let farm = try Farm(call, pieces: segmentCount)
        defer { farm.array.close() }
        let cache = settings.cacheFolder ?? farm.array.folder
        try farm.run(["render", "--cache=" + cache] + call.words(without: [.cache, .report] + Option.ofSubmitter))
        settings.cacheFolder = cache
        settings.followsShards = true
        try call.export(project, settings: settings, isJoin: true)
    }
}

extension Option {
    /// The options that are not passed on to a shard.
    fileprivate static let ofSubmitter: [Option] = [.farm, .shards, .sbatch, .progress, .messages]
}

extension Invocation {
    fileprivate func farm(_ batch: Batch) throws {
        let farm = try Farm(self, pieces: batch.jobs.count)
        defer { farm.array.close() }
        try farm.run(["batch"] + words(without: Option.ofSubmitter))
        var summary = BatchSummary()
        var told = Set(session.warnings.all.map(\.description))
        for message in (0..<farm.array.count).flatMap(farm.array.messages) {
            if message.details["row"] != nil {
                summary.add(message)
            } else if message.severity != .error, message.code != BatchSummary.code, told.insert(message.text).inserted
            {
                message.tell()
            }
        }
        try summary.finish()
    }
}
