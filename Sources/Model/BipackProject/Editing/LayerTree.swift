import BipackCore

/// A project that is being edited. An operation moves its nodes and changes their times, and `settled` writes the result.
final class LayerTree {
    let root: LayerNode
    let reader: TimingReader
    var schedule: Schedule
    let canvas: PixelSize
    /// Whether the project has a length, both before the edit and after it.
    var hasDuration: Bool
    /// Whether every end is known beforehand. If not, those that the layers inside or around give are found out.
    var holdsEnds = true
    /// Whether the project must keep the size and the rate that its first picture and its first video give it.
    var keepsSize = true
    var keepsRate = true
    var chapters: [Chapter] = []
    /// The ids that the parts of a layer have got, by that layer's.
    var partIDs: [String: [String]] = [:]
    /// Removed layers too, since others may still name them.
    private(set) var everyNode: [LayerNode] = []
    private(set) var nodesByID: [String: LayerNode] = [:]
    private var lastNumbers: [String: Int] = [:]

    init(_ json: JSON, reader: TimingReader) throws {
        let read = try reader.read(json)
        self.reader = reader
        schedule = read.scheduled.schedule
        canvas = read.scheduled.canvas
        hasDuration = read.scheduled.duration != nil
        root = LayerNode(keys: json)
        var layer = Layer(path: "", content: .group(Layer.Group(isSequence: false)))
        layer.duration = read.project.duration
        root.times = LayerTimes(read.spans.span)
        root.original = LayerNode.Original(layer: layer, keys: json, times: root.times, cutEnd: root.times.end)
        loadChildren(of: root, read.scheduled.timings, in: [read.spans])
        updateEnds()
        everyNode.forEach(loadAnchors)
        chapters = zip(json["chapters"]?.elements ?? [], read.project.chapters).map(chapter)
    }

    var rate: FrameRate { schedule.rate }

    func register(_ node: LayerNode) {
        everyNode.append(node)
        guard let id = node.id, nodesByID[id]?.isTimed != true else { return }
        nodesByID[id] = node
    }

    /// `talk` gives `talk-2`, and `talk-2` gives `talk-3`.
    func unusedID(after id: String) -> String {
        let parts = id.split(separator: "-", omittingEmptySubsequences: false)
        let stem = parts.count > 1 && Int(parts[parts.count - 1]) != nil ? parts.dropLast().joined(separator: "-") : id
        var number = lastNumbers[stem, default: 1] + 1
        while nodesByID["\(stem)-\(number)"] != nil {
            number += 1
        }
        lastNumbers[stem] = number
        return "\(stem)-\(number)"
    }

    /// Works out where each layer is cut by the end of its parent.
    func updateEnds() {
        root.visit { node in
            guard let original = node.original else { return }
            node.cutEnd = max(node.times.start, min(node.times.end, node.parent?.insideEnd ?? node.times.end))
            let keepsWhole =
                original.isGroup && node.cutEnd > node.times.start && ownTimeUse(of: node) == .length
            node.insideEnd = keepsWhole ? max(node.times.own.upperBound, node.cutEnd) : node.cutEnd
        }
    }

    /// What its `part` must say, if an edge of it has moved.
    func ownTimeUse(of node: LayerNode) -> OwnTimeUse {
        guard let original = node.original, node !== root else { return .nothing }
        let written: OwnTimeUse = original.layer.part.map { $0.whole == nil ? .start : .length } ?? .nothing
        guard node.hold == .frames else { return written }
        let ofLayers: OwnTimeUse = !original.isGroup ? .nothing : node.isEndCut ? .length : .start
        return max(written, min(max(original.ownTimeUse, ofLayers), hasDuration ? .length : .start))
    }

    func isSame(_ first: Rational, _ second: Rational) -> Bool {
        first == second || (first - second).magnitude <= rate.tolerance
    }
}

/// Reading the project.
extension LayerTree {
    private func loadChildren(of parent: LayerNode, _ timings: [Timing], in groups: [LayerSpans]) {
        let written = parent.keys["layers"]?.elements ?? []
        let countsDrawn = timings.contains { $0.source.isDrawn && $0.ownEnd != nil }
        var previous: LayerNode.Original?
        var previousEnd = groups[groups.count - 1].inside.lowerBound
        for (keys, own) in zip(written, timings.byWrittenPlace(count: written.count)) {
            let node = LayerNode(keys: keys)
            node.parent = parent
            parent.children.append(node)
            parent.originalChildren.append(node)
            node.isRepeated = own.first?.layer.isCopy == true
            guard let timing = own.first, !node.isRepeated else {
                register(node)
                loadChildren(of: node, [], in: groups)
                continue
            }
            let spans = schedule.spans(of: timing, in: groups).whereWritten
            load(node, timing, spans: spans)
            node.givesLength = timing.source.isDrawn == countsDrawn && timing.ownEnd != nil
            node.lead = parent.isSequence ? node.times.start - previousEnd : nil
            node.original?.previous = previous
            previous = node.original
            previousEnd = node.times.end
            register(node)
            if node.original?.isGroup == true { loadChildren(of: node, timing.children, in: groups + [spans]) }
        }
    }

    private func load(_ node: LayerNode, _ timing: Timing, spans: LayerSpans) {
        let layer = timing.layer
        node.times = LayerTimes(spans, of: layer, schedule: schedule)
        node.timeMap = timing.timeMap
        node.id = layer.id
        node.isMatte = timing.source.isMatte
        node.overlap = timing.transition
        let original = LayerNode.Original(
            layer: layer, keys: node.keys, times: node.times, cutEnd: spans.span.upperBound)
        original.timeMap = timing.timeMap
        original.fileLength = timing.source.fileLength
        original.isAnimatedImage = original.kind == .image && timing.source.facts.picture?.kind == .animatedImage
        original.isOpenEnded = timing.length == nil && (layer.end ?? .parentsEnd) == .parentsEnd
        original.standsAlone = timing.length != nil && !original.isGroup && !node.isMatte && node.matteID == nil
        node.original = original
    }

    private func loadAnchors(of node: LayerNode) {
        guard let original = node.original, !node.isInSequence else { return }
        node.startAnchor = anchor(of: original.layer.start, at: node.times.start, for: node)
        node.endAnchor =
            original.isOpenEnded ? nil : original.layer.end.map { anchor(of: $0, at: node.times.end, for: node) }
    }

    private func anchor(of instant: Instant, at time: Rational, for node: LayerNode) -> TimeAnchor {
        var anchor = TimeAnchor(base: base(of: instant))
        anchor.offset = time - anchor.time(for: node)
        return anchor
    }

    private func base(of instant: Instant) -> TimeAnchor.Base {
        switch instant {
        case .inParent(.afterStart): return .parentStart
        case .inParent(.beforeEnd): return .parentEnd
        case .ofLayer(let reference):
            guard let named = nodesByID[reference.id], named.isTimed else { return .parentStart }
            return .layer(LayerLink(node: named), reference.edge)
        }
    }

    private func chapter(keys: JSON, _ chapter: BipackProject.Chapter) -> Chapter {
        let start =
            switch chapter.start {
            case .inParent(let moment): schedule.instant(moment, in: root.times.span)
            case .ofLayer(let reference):
                rate.snapped(
                    max(0, TimeAnchor(base: base(of: chapter.start)).time(for: root) + reference.offset(at: rate)))
            }
        return Chapter(keys: keys, start: start, anchor: anchor(of: chapter.start, at: start, for: root))
    }
}

extension LayerTimes {
    init(_ spans: LayerSpans, of layer: Layer, schedule: Schedule) {
        self.init(spans.uncut)
        own = spans.own
        (fadeIn, fadeOut) = schedule.fadeSpans(of: layer, in: spans.span)
        transition = spans.transition
    }
}

extension Instant {
    fileprivate static let parentsEnd = Instant.inParent(.beforeEnd(.zero))
}
