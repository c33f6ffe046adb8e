import BipackCore

/// Works out the timing of a project's JSON, by the rules that preparing it follows.
struct TimingReader {
    struct Result: Sendable {
        let project: Project
        let scheduled: ScheduledProject

        /// A project with no duration is taken to go on for as long as any can.
        var spans: LayerSpans { LayerSpans(ofProject: 0..<(scheduled.duration ?? Limits.time)) }
    }

    let isTemplate: Bool
    let folder: String
    let media: any MediaInspector
    /// Of a prepared project, which is then not read again.
    var prepared: KnownMedia?

    func read(_ json: JSON) throws -> Result {
        if let known = prepared?.timing, known.folder == folder.asFolder, known.json == json { return known.result }
        let (filled, layerPaths) = try isTemplate ? json.fillingVariables([:]) : (json, LayerPaths())
        var problems = Problems()
        let project = Project(filled, layerPaths: layerPaths, problems: &problems)
        let finder = SourceFinder(for: project.layers, folder: folder.asFolder, inspector: media)
        let scheduled = ScheduledProject(project, finder: finder, problems: &problems)
        try problems.throwIfAny()
        return Result(project: project, scheduled: scheduled)
    }
}

extension [Timing] {
    /// For each place in a written list of layers, what was written there: nothing if it is not enabled, and several if
    /// `each` repeats it.
    func byWrittenPlace(count: Int) -> [ArraySlice<Timing>] {
        var rest = self[...]
        return (0..<count).map { place in
            let own = rest.prefix { $0.layer.writtenPlace == place }
            rest = rest.dropFirst(own.count)
            return own
        }
    }
}

extension Layer {
    var isCopy: Bool { path.utf8.last != UInt8(ascii: "]") }

    fileprivate var writtenPlace: Int {
        let digits = path.utf8.reversed().drop { $0 != UInt8(ascii: "]") }.dropFirst().prefix {
            $0 != UInt8(ascii: "[")
        }
        return digits.reversed().reduce(0) { 10 * $0 + Int($1 - UInt8(ascii: "0")) }
    }
}
