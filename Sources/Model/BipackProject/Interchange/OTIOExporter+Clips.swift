import BipackCore

/// Layers that hold no others, and the keys of all.
extension OTIOExporter {
    /// What the timeline says itself.
    private static let carriedKeys: Set = [
        "type", "enabled", "start", "duration", "end", "transition", "layers", "defaults", "src", "numbered",
    ]
    static let sourceKeys: Set = ["sourceStart", "sourceEnd", "sourceOffset", "speed", "reverse"]
    private static let soundKeys: Set = ["volume", "pan", "duck", "audioEffects", "audioTrack", "loudness"]

    func facts(of node: LayerNode) -> MediaFacts? {
        guard let layer = node.original?.layer, let src = layer.media?.src, layer.clip?.numberedRate == nil else {
            return nil
        }
        return try? media.facts(of: src.resolved(in: folder))
    }

    /// Nil if it has nothing of that medium.
    func clip(of node: LayerNode, during span: Range<Rational>, as medium: Medium) throws -> OTIOItem? {
        guard let layer = node.original?.layer, medium == .sound ? isHeard(node) : layer.kind != .audio else {
            return nil
        }
        guard let src = layer.media?.src else { return generator(of: node, layer: layer, length: span.length) }
        let path = src.resolved(in: absoluteFolder)
        let missing = media.missing[src.resolved(in: folder)]
        if let missing, layer.duration == nil, layer.end == nil, layer.clip?.sourceEnd == nil,
            layer.clip?.loops == false
        {
            throw missing.within(layer.path + ".src")
        }
        let timecode = facts(of: node)?.picture?.timecode ?? 0
        let available = missing == nil ? node.original?.fileLength.map { timecode..<timecode + $0 } : nil
        let source =
            try layer.clip?.numberedRate.flatMap { try run(path, rate: $0) }
            ?? .file(url: MediaFinder.url(ofFile: path))
        var item = OTIOItem(
            name: layer.id ?? src.fileName, content: .clip(OTIOMedia(source: source, availableRange: available)))
        var start: Rational = 0
        if layer.clip != nil { (start, item.speed) = startAndSpeed(of: node, during: span) }
        item.sourceRange = timecode + start..<timecode + start + span.length
        return item
    }

    /// What the timeline cannot say of a layer, or nil if there is nothing. It warns of each key.
    func ownKeys(of node: LayerNode, as medium: Medium) -> JSON? {
        guard let layer = node.original?.layer else { return nil }
        node.takeInheritedKeys()
        let keepsSource = layer.clip == nil || needsSourceKeys(node)
        var keys = JSON.object(
            (node.keys.members ?? []).filter { member in
                let isFile = member.key == "src" && layer.media == nil
                let isCarried =
                    Self.carriedKeys.contains(member.key) || (!keepsSource && Self.sourceKeys.contains(member.key))
                return isFile || (!isCarried && belongs(member.key, to: medium))
            })
        noteKeys(keys, of: layer)
        if isRamp(node) { note("speed ramp", at: layer.path) }
        if medium == .picture, showsHeldFrame(node) { note("clip that holds its last frame", at: layer.path) }
        if medium == .sound, layer.kind != .audio { keys["id"] = layer.id.map { .string(Self.soundID(of: $0)) } }
        guard layer.group != nil || layer.clip != nil else { return keys.setting("type", .string(layer.kind.rawValue)) }
        return keys == [:] && !needsSourceKeys(node) ? nil : keys
    }

    /// - Parameter head: How long its layer plays before its cut.
    func written(_ clip: OTIOItem, of node: LayerNode, head: Rational) -> OTIOItem.Written {
        OTIOItem.Written(
            sourceStart: clip.sourceRange?.lowerBound ?? 0, speed: clip.speed, head: head,
            hasSourceTimes: needsSourceKeys(node))
    }

    /// Whether a start and a speed do not say how a clip plays its file.
    private func needsSourceKeys(_ node: LayerNode) -> Bool {
        node.original?.layer.clip != nil && (isRamp(node) || node.timeMap.loops || showsHeldFrame(node))
    }

    private func isRamp(_ node: LayerNode) -> Bool { if case .ramp = node.timeMap.speed { true } else { false } }

    /// Whether a frame of the project shows after its source has run out. A shorter hold changes nothing in a timeline.
    private func showsHeldFrame(_ node: LayerNode) -> Bool {
        guard node.original?.layer.clip != nil, !node.timeMap.loops, let pass = node.timeMap.passDuration else {
            return false
        }
        return rate.firstFrame(from: node.cutEnd) > rate.firstFrame(from: node.times.start + pass)
    }

    private func belongs(_ key: String, to medium: Medium) -> Bool {
        medium == .sound ? Layer.Kind.audio.format.keyNames.contains(key) : !Self.soundKeys.contains(key)
    }

    private func noteKeys(_ keys: JSON, of layer: Layer) {
        guard layer.group != nil || layer.media != nil else {
            let isPlainColor =
                layer.kind == .color && keys.members?.allSatisfy { ["id", "color"].contains($0.key) } == true
            return isPlainColor && keys["color"]?.string != nil ? () : note("\(layer.kind) layer", at: layer.path)
        }
        for key in (keys.members ?? []).map(\.key) where !Self.sourceKeys.contains(key) && key != "id" {
            let isUsual = (key == "fit" && keys[key] == "contain") || key == "part"
            if !isUsual { note("key \(key)", at: layer.path) }
        }
    }

    private func isHeard(_ node: LayerNode) -> Bool {
        guard let layer = node.original?.layer, layer.clip != nil, layer.sound?.volume != .constant(0) else {
            return false
        }
        return facts(of: node)?.sound != nil && !node.timeMap.isFrozen
    }

    /// A ramp has its mean speed. Backwards, the start is that of the first frame that shows.
    private func startAndSpeed(of node: LayerNode, during span: Range<Rational>) -> (Rational, Rational) {
        let timeMap = node.timeMap
        let distances = [span.lowerBound, span.upperBound].map { timeMap.distance(at: $0 - node.times.start) }
        let mean = span.isEmpty ? 1 : (distances[1] - distances[0]) / span.length
        let speed =
            if case .constant(let speed) = timeMap.speed { speed } else {
                Rational((mean * 1_000_000).rounded, 1_000_000)
            }
        let start = timeMap.sourceTime(after: timeMap.wrapped(distances[0]))
        guard timeMap.isReversed else { return (start, speed) }
        return (max(0, start - (facts(of: node)?.picture?.frames.rate ?? rate).frameDuration), -speed)
    }

    private func generator(of node: LayerNode, layer: Layer, length: Rational) -> OTIOItem {
        let color = layer.kind == .color ? node.value("color")?.string : nil
        let source = OTIOMedia.Source.generator(
            kind: color == nil ? "bipack:\(layer.kind)" : "SolidColor",
            parameters: color.map { ["color": .string($0)] } ?? [:])
        return OTIOItem(
            name: layer.id ?? layer.kind.rawValue, content: .clip(OTIOMedia(source: source)), sourceRange: 0..<length)
    }

    private func run(_ pattern: String, rate: FrameRate) throws -> OTIOMedia.Source? {
        guard let name = NumberedName(pattern) else { return nil }
        let first = try name.numbers(among: media.entries(ofFolder: name.folder)).first
        return .pictures(
            OTIOMedia.Run(
                base: MediaFinder.url(ofFile: pattern.folder).asFolder, prefix: name.prefix.fileName,
                suffix: name.suffix,
                firstNumber: first ?? 1, digits: name.digits, step: 1, rate: rate))
    }
}

/// Media in which a missing file is long enough for any clip, so that a project can be converted without its files.
final class StandInMedia: MediaInspector {
    private let files: any InterchangeFiles
    /// Why each file is a stand-in.
    private(set) var missing: [String: Problem] = [:]

    init(_ files: any InterchangeFiles) {
        self.files = files
    }

    func facts(of file: String) throws -> MediaFacts {
        do {
            return try files.facts(of: file)
        } catch {
            guard let problem = Problems(error).all.first, problem.code == .missingFile else { throw error }
            missing[file] = problem
            return Self.standIn(for: file)
        }
    }

    func entries(ofFolder folder: String) throws -> [String] { try files.entries(ofFolder: folder) }

    /// An animated picture may stand in an image layer and in a video layer, so a GIF counts as one.
    private static func standIn(for file: String) -> MediaFacts {
        let size = PixelSize(1920, 1080)
        let rate = FrameRate(30)
        let kind: PictureFacts.Kind =
            file.namesStillPicture ? .still : file.fileExtension == "gif" ? .animatedImage : .video
        let frames = FrameTimes(count: kind == .still ? 1 : rate.firstFrame(from: Limits.time), rate: rate)
        let picture = PictureFacts(kind: kind, pixels: size, size: size, format: .rgba, frames: frames)
        let sound = SoundFacts(start: 0, end: Limits.time, sampleRate: 48_000, channels: 2)
        return MediaFacts(picture: picture, sound: kind == .video ? sound : nil)
    }
}
