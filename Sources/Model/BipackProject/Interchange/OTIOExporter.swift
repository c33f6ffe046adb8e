import BipackCore

/// Makes a timeline of a project: a video track for each layer that has a picture, and an audio track for each that has sound.
final class OTIOExporter {
    typealias Medium = OTIOImporter.Medium

    let media: StandInMedia
    let folder: String
    let absoluteFolder: String
    var losses = Losses()
    private var noted = Set<[String]>()
    private let tree: LayerTree
    /// Those of the layers that are not enabled. Their nodes do not keep them alive.
    private var keptTrees: [LayerTree] = []

    init(_ project: JSON, folder: String, files: any InterchangeFiles) throws {
        let media = StandInMedia(files)
        self.media = media
        self.folder = folder.asFolder
        absoluteFolder = folder.absoluteFolder
        do {
            tree = try LayerTree(project, reader: TimingReader(isTemplate: false, folder: folder, media: media))
        } catch {
            // The stand-ins are so long that they may pass a limit.
            throw Problems(error).all.contains { $0.code == nil && $0.cause.contains("limit") }
                ? media.missing.first?.value ?? error : error
        }
        guard tree.hasDuration else {
            throw Problem.invalid("duration", "nothing says how long the project is", advice: "give it a duration")
        }
    }

    var rate: FrameRate { tree.rate }

    /// A layer with picture and sound becomes two, and only the picture keeps its id.
    static func soundID(of id: String) -> String { id + "-sound" }

    func stack() throws -> OTIOItem {
        noteProjectKeys()
        var tracks = try [Medium.picture, .sound].flatMap { try self.tracks(in: tree.root, as: $0) }
        let length = tree.root.cutEnd
        if !tracks.contains(where: { $0.length == length }) {
            tracks.insert((OTIOItem(content: .track(kind: "Video", [.gap(length)])), length), at: 0)
        }
        var stack = OTIOItem(name: "tracks", content: .stack(tracks.map(\.item)))
        stack.markers = tree.chapters.map {
            OTIOItem.Marker(title: $0.keys["title"]?.numberOrText ?? "", time: $0.start)
        }
        for name in media.missing.keys.sorted() {
            losses.add("a file is missing, and is taken to have picture and sound", at: name)
        }
        return stack
    }

    private func noteProjectKeys() {
        let first = tree.root.all.lazy.compactMap { self.facts(of: $0)?.picture }.first { $0.kind == .video }
        let carried =
            ["$schema", "version", "fps", "duration", "chapters", "layers", "height"]
            + (first?.size == tree.canvas ? ["width"] : [])
        // Its title is the timeline's name.
        let hasOnlyTitle = tree.root.keys["metadata"]?.members?.allSatisfy { $0.key == "title" } == true
        for key in (tree.root.keys.members ?? []).map(\.key)
        where !carried.contains(key) && !(key == "metadata" && hasOnlyTitle) {
            note(key == "width" ? "size of the canvas" : "key \(key)", at: "the project")
        }
    }

    /// A layer with picture and sound is written twice, and counts once.
    func note(_ what: String, at place: String) {
        guard noted.insert([what, place]).inserted else { return }
        losses.add("OpenTimelineIO has no \(what), so only Bipack will know of it", at: place)
    }

    private func tracks(in parent: LayerNode, as medium: Medium) throws -> [(item: OTIOItem, length: Rational)] {
        try parent.children.compactMap { child in
            guard let node = timed(child, after: parent.times.own.lowerBound, as: medium),
                node.times.start < parent.insideEnd
            else { return nil }
            let lead = node.times.start - parent.times.own.lowerBound
            let gap = lead > 0 ? [OTIOItem.gap(lead)] : []
            let span = node.times.start..<min(node.cutEnd, parent.insideEnd)
            guard var item = try item(of: node, during: span, as: medium) else { return nil }
            item.isEnabled = child.isTimed
            let kind = medium == .sound ? "Audio" : "Video"
            // A sequence that plays whole is itself the track.
            guard case .track(_, let items) = item.content, item.sourceRange == 0..<items.length,
                !items.startWithGap || item.keys == nil
            else { return (OTIOItem(name: item.name, content: .track(kind: kind, gap + [item])), lead + span.length) }
            item.content = .track(kind: kind, gap + items)
            item.sourceRange = nil
            return (item, lead + span.length)
        }
    }

    /// The layer itself or, if it is not enabled, the same as it would be timed by itself. Nil if that cannot be known.
    private func timed(_ node: LayerNode, after origin: Rational, as medium: Medium) -> LayerNode? {
        guard !node.isTimed else { return node.cutEnd > node.times.start ? node : nil }
        node.takeInheritedKeys()
        let keys = node.keys.setting("enabled", nil).setting("transition", nil)
        guard let alone = try? LayerTree(["fps": rate.json, "layers": [keys]], reader: tree.reader), alone.hasDuration,
            let enabled = alone.root.children.first
        else {
            if medium == .picture { note("layer that is not enabled and has no times of its own", at: node.path) }
            return nil
        }
        alone.root.shift(by: origin)
        alone.updateEnds()
        keptTrees.append(alone)
        return enabled
    }

    /// Nil if it has nothing of that medium.
    ///
    /// - Parameter span: What it shows, apart from transitions.
    private func item(of node: LayerNode, during span: Range<Rational>, as medium: Medium) throws -> OTIOItem? {
        guard let layer = node.original?.layer else { return nil }
        var item: OTIOItem?
        if let group = layer.group {
            let items =
                try group.isSequence ? items(ofSequence: node, as: medium) : tracks(in: node, as: medium).map(\.item)
            let content: OTIOItem.Content =
                group.isSequence ? .track(kind: medium == .sound ? "Audio" : "Video", items) : .stack(items)
            item =
                items.isEmpty
                ? nil
                : OTIOItem(
                    name: layer.id ?? "", content: content, sourceRange: span.shifted(by: -node.times.own.lowerBound))
        } else {
            item = try clip(of: node, during: span, as: medium)
        }
        let keys = item.flatMap { _ in ownKeys(of: node, as: medium) }
        item?.keys = keys
        if let clip = item, keys != nil, layer.group == nil {
            item?.written = written(clip, of: node, head: span.lowerBound - node.times.start)
        }
        return item
    }

    private func items(ofSequence sequence: LayerNode, as medium: Medium) throws -> [OTIOItem] {
        var items: [OTIOItem] = []
        var time = sequence.times.own.lowerBound
        var hasPrevious = false
        for (node, isEnabled, span, overlap) in slots(in: sequence, as: medium) {
            guard var item = try item(of: node, during: span, as: medium) else {
                if let overlap, hasPrevious {
                    // The layer before fades into the gap that this one leaves.
                    items += [transition(into: node, over: overlap, cut: span.lowerBound), .gap(span.length)]
                    time = span.upperBound
                }
                hasPrevious = false
                continue
            }
            item.isEnabled = isEnabled
            items += span.lowerBound > time ? [.gap(span.lowerBound - time)] : []
            items += overlap.map { [transition(into: node, over: $0, cut: span.lowerBound)] } ?? []
            items.append(item)
            time = span.upperBound
            hasPrevious = true
        }
        return items
    }

    /// Each layer from cut to cut, where a cut lies in the middle of its transition.
    private func slots(in sequence: LayerNode, as medium: Medium)
        -> [(node: LayerNode, isEnabled: Bool, span: Range<Rational>, overlap: Range<Rational>?)]
    {
        var slots: [(node: LayerNode, isEnabled: Bool, span: Range<Rational>, overlap: Range<Rational>?)] = []
        var end = sequence.times.own.lowerBound
        for child in sequence.children {
            guard let node = timed(child, after: end, as: medium) else { continue }
            let overlap = child.isTimed && node.times.start < end ? node.times.start..<min(end, node.cutEnd) : nil
            var start =
                overlap.map { $0.lowerBound + rate.instant(ofFrame: ($0.length * rate.perSecond / 2).floor) }
                ?? node.times.start
            // A layer that is not enabled takes no time, so it is kept only where it fits into a gap.
            while let last = slots.last, last.span.upperBound > start, !last.isEnabled {
                if medium == .picture { note("layer that is not enabled and leaves no gap", at: child.path) }
                slots.removeLast()
            }
            if let last = slots.last, overlap != nil {
                start = max(start, last.span.lowerBound)
                slots[slots.count - 1].span = last.span.lowerBound..<start
            }
            slots.append((node, child.isTimed, start..<max(start, min(node.cutEnd, sequence.insideEnd)), overlap))
            end = child.isTimed ? node.times.end : end
        }
        return slots
    }

    private func transition(into node: LayerNode, over overlap: Range<Rational>, cut: Rational) -> OTIOItem {
        let keys = node.value("transition")?.setting("duration", nil)
        let isDissolve = keys == ["type": "dissolve"]
        let type = keys?["type"]?.string ?? ""
        if !isDissolve {
            note(
                type == "dissolve" ? "easing or part of a dissolve" : "\(type) transition",
                at: node.original?.layer.path ?? "")
        }
        let content = OTIOItem.Content.transition(
            type: type == "dissolve" ? OTIOItem.dissolve : "Custom_Transition", before: cut - overlap.lowerBound,
            after: max(0, overlap.upperBound - cut))
        return OTIOItem(name: type, content: content, keys: isDissolve ? nil : keys)
    }
}

extension [OTIOItem] {
    /// Of the items of a track, which all have a range but for the transitions.
    fileprivate var length: Rational { reduce(0) { $0 + ($1.sourceRange?.length ?? 0) } }
    fileprivate var startWithGap: Bool { if case .gap = first?.content { true } else { false } }
}
