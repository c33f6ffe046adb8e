import BipackCore

/// A layer, and what its files turned out to be.
struct LayerSource {
    let layer: Layer
    var file = ""
    /// With only the sound tracks that the layer plays.
    var facts = MediaFacts()
    /// Whether it plays the default track, and was not told what to do with the others.
    var leavesOutTracks = false
    /// The files of a run of numbered pictures, of which `file` is the first.
    var numberedFiles: [String] = []
    var matte: Footage?
    /// Whether it serves another layer as a matte, and so is not drawn itself.
    var isMatte = false
    var children: [LayerSource] = []

    var footage: Footage? {
        isAudio ? nil : facts.picture.map { Footage(file: file, facts: $0, numberedFiles: numberedFiles) }
    }

    /// Of its file's sound for an audio layer, and else of its picture.
    var length: Rational? { isAudio ? facts.sounds.map(\.end).max() : facts.picture?.frames.duration }

    /// Whether it is only sound or a subtitle track.
    var drawsNothing: Bool {
        if case .subtitles(let subtitles) = layer.content { return !subtitles.isBurned }
        return isAudio || (layer.group?.background == nil && !children.isEmpty && children.allSatisfy(\.drawsNothing))
    }

    private var isAudio: Bool { layer.media?.role == .audio }
}

extension [LayerSource] {
    /// Depth first, in the order of the file.
    func firstPicture(usedAs role: Layer.Media.Role) -> PictureFacts? {
        for source in self {
            let own = source.layer.media?.role == role ? source.facts.picture : nil
            if let found = own ?? source.children.firstPicture(usedAs: role) {
                return found
            }
        }
        return nil
    }
}

extension Preparation {
    static func media(in layers: [Layer]) -> [String] {
        layers.filter(\.isEnabled).flatMap { layer in
            let own = layer.clip?.numberedRate == nil ? [layer.media?.src, layer.appearance?.matte?.src] : []
            return own.compactMap { $0 } + media(in: layer.children)
        }
    }

    /// Looks at the layers' files. A layer is left out if one is missing or not of the kind that it needs.
    func sources(of layers: [Layer]) -> [LayerSource] {
        layers.filter(\.isEnabled).compactMap { layer in
            attempt { try ids.register(layer) }
            var source = LayerSource(layer: layer, children: sources(of: layer.children))
            source.isMatte = layer.id.map(ids.mattes.contains) ?? false
            source.matte = layer.appearance?.matte.flatMap { matte in
                attempt(within: layer.path + ".matte.src") {
                    try footage(of: matte, numberedAt: layer.clip?.numberedRate)
                }
            }
            guard let media = layer.media else { return source }
            let facts = attempt(within: layer.path + ".src") {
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
            return attempt(within: layer.path + ".audioTrack") {
                source.facts = facts.keeping(try Self.tracks(layer.clip?.audioTrack, of: source.file, facts))
                return source
            }
        }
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
