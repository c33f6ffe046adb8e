import Bipack
import BipackCore
import BipackMedia
import BipackProject

/// The JSON file of `--report`. `-` is standard output.
struct ReportFile {
    let path: String

    /// Throws for a name that is bound to fail, or to replace the export, so that no work is done in vain.
    init(_ path: String, beside output: String) throws {
        let place = { (path: String) in ((path.folder + ".").realPath ?? path.folder) + "/" + path.fileName }
        guard place(path) != place(output) else {
            throw Problem.invalid(Option.report.name, "\(path) is the output as well", advice: "choose another name")
        }
        guard FileStatus(of: path)?.isFolder != true else {
            throw Problem.invalid(path, "is a folder", advice: "name a file")
        }
        self.path = path
    }

    /// Several reports, such as a batch's, are added up.
    func write(_ reports: [ExportReport]) throws {
        let sum = { (frames: KeyPath<ExportReport, Int>) in JSON(reports.reduce(0) { $0 + $1[keyPath: frames] }) }
        let sounds = reports.compactMap(\.sound)
        let sound = sounds.first { $0 == .encoded } ?? sounds.first
        // The exports of one run share their warnings, so the longest list has them all.
        let warnings = reports.map(\.warnings).max { $0.count < $1.count } ?? []
        let json: JSON = [
            "frames": ["copied": sum(\.copiedFrames), "cached": sum(\.cachedFrames), "encoded": sum(\.encodedFrames)],
            "sound": sound.map { .string($0.name) } ?? .null,
            "reason": reports.compactMap(\.reason).first.map(JSON.string) ?? .null,
            "warnings": .array(warnings.map { .string($0.description) }),
        ]
        guard path != Container.standardOutput else { return try Terminal.output(json.description) }
        try Array("\(json)\n".utf8).save(as: path, isDurable: false)
    }
}
