import BipackCore

/// Looks at the media files of a project's layers.
final class SourceFinder {
    /// What `src` paths are relative to; empty, or ending in a slash.
    let folder: String
    private(set) var problems = Problems()
    private(set) var ids: LayerIDs
    /// All that it has learnt.
    private(set) var media = KnownMedia()
    /// The paths of all that it has found.
    var files = Set<String>()
    private let inspector: any MediaInspector

    init(for layers: [Layer], folder: String, inspector: any MediaInspector) {
        ids = LayerIDs(of: layers)
        self.folder = folder
        self.inspector = inspector
    }

    static func media(in layers: [Layer]) -> [String] {
        layers.filter(\.isEnabled).flatMap { layer in
            let own = layer.clip?.numberedRate == nil ? [layer.media?.src, layer.appearance?.matte?.src] : []
            return own.compactMap { $0 } + media(in: layer.children)
        }
    }

    /// Looks at the layers' files. A layer is left out if one is missing or not of the kind that it needs.
    func sources(of layers: [Layer]) -> [LayerSource] {
        layers.filter(\.isEnabled).compactMap { layer in
            problems.attempt { try ids.register(layer) }
            var source = LayerSource(layer: layer, children: sources(of: layer.children))
            source.isMatte = layer.id.map(ids.mattes.contains) ?? false
            source.matte = layer.appearance?.matte.flatMap { matte in
                problems.attempt(within: layer.path + ".matte.src") {
                    try footage(of: matte, numberedAt: layer.clip?.numberedRate)
                }
            }
            guard let media = layer.media else { return source }
            let facts = problems.attempt(within: layer.path + ".src") {
                if let rate = layer.clip?.numberedRate {
                    let run = try numberedPictures(media.src, rate: rate)
                    source.file = run.file
                    source.numberedFiles = run.numberedFiles
                    return MediaFacts(picture: run.facts)
                }
                source.file = file(media.src)
                let facts = try self.facts(ofSingle: source.file)
                try Self.check(facts, of: source.file, suit: media.role)
                return facts
            }
            guard let facts else { return nil }
            source.leavesOutTracks = layer.clip?.audioTrack == nil && facts.sounds.count > 1
            return problems.attempt(within: layer.path + ".audioTrack") {
                source.facts = facts.keeping(try Self.tracks(layer.clip?.audioTrack, of: source.file, facts))
                return source
            }
        }
    }

    /// The path of a file that the project names.
    func file(_ src: String) -> String { files.insert(src.resolved(in: folder)).memberAfterInsert }

    func facts(of file: String) throws -> MediaFacts {
        let facts = try media.factsByFile[file] ?? inspector.facts(of: file)
        media.factsByFile[file] = facts
        return facts
    }

    func entries(ofFolder folder: String) throws -> [String] {
        let entries = try media.entriesByFolder[folder] ?? inspector.entries(ofFolder: folder)
        media.entriesByFolder[folder] = entries
        return entries
    }

    private static func tracks(_ choice: Layer.AudioTrack?, of file: String, _ facts: MediaFacts) throws -> [SoundFacts]
    {
        guard case .number(let number) = choice else {
            return choice == .all ? facts.sounds : [facts.sound].compactMap { $0 }
        }
        guard let track = facts.sounds.first(where: { $0.track == number }) else {
            let numbers = facts.sounds.map { "\($0.track)" }.joined(separator: ", ")
            throw Problem.invalid(
                file, "has no sound track \(number) that can be decoded",
                advice: numbers.isEmpty ? "leave audioTrack out" : "allowed: \(numbers)")
        }
        return [track]
    }

    /// - Parameter rate: That of its layer, if that is a run of numbered pictures. The matte may then be one too.
    private func footage(of matte: MatteSource, numberedAt rate: FrameRate?) throws -> Footage {
        let run = try rate.flatMap { NumberedName(matte.src) == nil ? nil : try numberedPictures(matte.src, rate: $0) }
        let footage = try run ?? footage(ofFile: file(matte.src))
        guard matte.channel != .alpha || footage.facts.format.hasAlpha else {
            throw Problem.invalid(footage.file, "has no alpha channel", advice: "use the channel luma")
        }
        return footage
    }

    func footage(ofFile file: String) throws -> Footage {
        guard let picture = try facts(ofSingle: file).picture else { throw Problem.invalid(file, "has no picture") }
        return Footage(file: file, facts: picture)
    }

    private static func check(_ facts: MediaFacts, of file: String, suit role: Layer.Media.Role) throws {
        switch (role, facts.picture?.kind) {
        case (.audio, _) where facts.sound == nil:
            throw Problem.invalid(file, "has no sound")
        case (.video, nil), (.image, nil):
            throw Problem.invalid(file, "has no picture", advice: "use an audio layer")
        case (.video, .still):
            throw Problem.invalid(file, "is a still picture", advice: "use an image layer")
        case (.image, .video) where facts.picture?.frames.count != 1:
            throw Problem.invalid(file, "is a video", advice: "use a video layer")
        default:
            break
        }
    }
}
