import BipackCore

/// The first pass of timing: how long each layer is, and so how long its parent is, and when each starts and ends.
///
/// A layer may be timed by any other. So its start, its length and its end are separate tasks, and only a true circle
/// among them is an error.
final class Scheduler {
    enum Task: Hashable {
        case start(Int)
        case length(Int)
        case end(Int)
        case timing(Int)

        var index: Int {
            switch self {
            case .start(let index), .length(let index), .end(let index), .timing(let index): index
            }
        }
    }

    /// A layer, its place in the project, and what has been found of it.
    struct Node {
        let source: LayerSource
        /// The groups around it, from the outermost.
        let groups: [Int]
        /// The layer before it in its group.
        let previous: Int?
        var children: [Int] = []
        fileprivate var start = AnchoredTime(depth: 0)
        fileprivate var end = AnchoredTime(depth: 0)
        fileprivate var length: Rational?
        fileprivate var transition: Rational = 0
        fileprivate var timeMap = TimeMap()
        fileprivate var timing: Timing?

        var layer: Layer { source.layer }
        /// Of its parent.
        var depth: Int { groups.count }
    }

    let schedule: Schedule
    let ids: LayerIDs
    private(set) var nodes: [Node] = []
    private(set) var nodesByID: [String: Int] = [:]
    /// The project's, if it is stated as a time.
    let duration: Rational?
    private let order = TaskOrder<Task>()

    init(_ schedule: Schedule, ids: LayerIDs, duration: Extent?) {
        self.schedule = schedule
        self.ids = ids
        self.duration = if case .time(let time) = duration { time.seconds(at: schedule.rate) } else { nil }
    }

    /// A layer with a problem is left out.
    func timings(of sources: [LayerSource], problems: inout Problems) -> [Timing] {
        let layers = add(sources, in: [])
        order.run(layers.map(Task.timing), perform: perform, circle: problem(ofCircle:))
        problems.add(order.problems)
        return layers.compactMap { nodes[$0].timing }
    }

    func start(of index: Int) throws -> AnchoredTime {
        try order.require([.start(index)])
        return nodes[index].start
    }

    func end(of index: Int) throws -> AnchoredTime {
        try order.require([.end(index)])
        return nodes[index].end
    }

    /// The length that a layer's `duration` gives as a time.
    func statedDuration(of index: Int) throws -> Rational? {
        let layer = nodes[index].layer
        guard case .time(let time) = layer.duration else { return nil }
        return try schedule.checked(time.seconds(at: schedule.rate), at: layer.path + ".duration")
    }

    private func add(_ sources: [LayerSource], in groups: [Int]) -> [Int] {
        var added: [Int] = []
        for source in sources {
            let index = nodes.count
            nodes.append(Node(source: source, groups: groups, previous: added.last))
            source.layer.id.map { nodesByID[$0] = index }
            let children = add(source.children, in: groups + [index])
            nodes[index].children = children
            added.append(index)
        }
        return added
    }

    private func perform(_ task: Task) throws {
        switch task {
        case .start(let index): nodes[index].start = try findStart(of: index)
        case .length(let index): nodes[index].length = try findLength(of: index)
        case .end(let index): nodes[index].end = try findEnd(of: index)
        case .timing(let index): nodes[index].timing = try findTiming(of: index)
        }
    }

    private func length(of index: Int) throws -> Rational? {
        try order.require([.length(index)])
        return nodes[index].length
    }

    private func childTimings(of index: Int) throws -> [Timing] {
        try order.require(nodes[index].children.map(Task.timing), mayFail: true)
        return nodes[index].children.compactMap { nodes[$0].timing }
    }

    private func findTiming(of index: Int) throws -> Timing {
        let children = try childTimings(of: index)
        try order.require([.length(index), .start(index), .end(index)])
        let node = nodes[index]
        return Timing(
            source: node.source, children: children, timeMap: node.timeMap, depth: node.depth, from: node.start,
            until: node.end, length: node.length, transition: node.transition)
    }

    private func findLength(of index: Int) throws -> Rational? {
        let layer = nodes[index].layer
        try checkPart(of: layer)
        let stated = try statedDuration(of: index) ?? lengthUpToEnd(of: index)
        let timeMap = try schedule.timeMap(of: nodes[index].source, statedLength: stated)
        nodes[index].timeMap = timeMap
        guard layer.end == nil, stated == nil else { return layer.end == nil ? stated : nil }
        let ofLayers = try schedule.duration(
            layer.duration, of: layer.children, childTimings(of: index), at: layer.path + ".duration")
        let rest = ofLayers.map { max(0, $0 - schedule.skippedTime(of: layer)) }
        let length = rest ?? (layer.clip?.loops == false ? timeMap.passDuration : nil)
        guard length != nil || !isInSequence(index) else {
            throw Problem.invalid(
                layer.path, "has no end, and the sequence cannot go on after it", advice: "give it a duration")
        }
        return length
    }

    /// A time in frames can be past the limit only once the rate is known.
    private func checkPart(of layer: Layer) throws {
        guard let part = layer.part else { return }
        for time in [part.after, part.whole ?? .zero] {
            _ = try schedule.checked(time.seconds(at: schedule.rate).magnitude, at: layer.path + ".part")
        }
    }

    private func lengthUpToEnd(of index: Int) throws -> Rational? {
        guard nodes[index].layer.end != nil, !isInSequence(index) else { return nil }
        let start = try start(of: index)
        let end = try end(of: index)
        return start.depth == end.depth && start.isFromEnd == end.isFromEnd ? max(0, end.offset - start.offset) : nil
    }

    private func findStart(of index: Int) throws -> AnchoredTime {
        guard !isInSequence(index) else { return try findStart(inSequence: index) }
        return try time(nodes[index].layer.start, of: index, key: "start")
    }

    private func findEnd(of index: Int) throws -> AnchoredTime {
        let node = nodes[index]
        guard let instant = node.layer.end else {
            guard let length = try length(of: index) else { return AnchoredTime(depth: node.depth, isFromEnd: true) }
            return try snapped(start(of: index).shifted(by: length))
        }
        let end = try time(instant, of: index, key: "end")
        guard let first = try start(of: index).offset(fromStartAt: node.depth),
            let last = end.offset(fromStartAt: node.depth), last < first
        else { return end }
        throw Problem.invalid(
            node.layer.path + ".end", "\(last.double.short) s is before its start, \(first.double.short) s")
    }

    private func time(_ instant: Instant, of index: Int, key: String) throws -> AnchoredTime {
        let path = "\(nodes[index].layer.path).\(key)"
        let depth = nodes[index].depth
        let time =
            switch instant {
            case .inParent(.afterStart(let time)): AnchoredTime(depth: depth, offset: time.seconds(at: schedule.rate))
            case .inParent(.beforeEnd(let time)):
                AnchoredTime(depth: depth, isFromEnd: true, offset: -time.seconds(at: schedule.rate))
            case .ofLayer(let reference): try self.time(of: reference, for: index, at: path)
            }
        _ = try schedule.checked(time.offset, at: path)
        return snapped(time)
    }

    private func snapped(_ time: AnchoredTime) -> AnchoredTime {
        time.isFromEnd ? time : AnchoredTime(depth: time.depth, offset: schedule.rate.snapped(time.offset))
    }
}

/// The layers of a sequence.
extension Scheduler {
    private func isInSequence(_ index: Int) -> Bool {
        nodes[index].groups.last.map { nodes[$0].layer.group?.isSequence == true } ?? false
    }

    private func findStart(inSequence index: Int) throws -> AnchoredTime {
        let layer = nodes[index].layer
        guard layer.end == nil, case .inParent(.afterStart) = layer.start else {
            throw Problem.invalid(
                layer.path + (layer.end == nil ? ".start" : ".end"),
                "a layer of a sequence cannot be timed by an end or by another layer", advice: "give it a duration")
        }
        let gap = try time(layer.start, of: index, key: "start")
        guard let previous = nodes[index].previous else { return gap }
        // After a layer with a problem the others start afresh, so that their own problems are still found.
        try order.require([.end(previous)], mayFail: true)
        guard let previousEnd = try? end(of: previous) else { return gap }
        if let transition = layer.transition {
            let sides = try [previous, index].map { (layer: nodes[$0].layer, length: try length(of: $0) ?? 0) }
            nodes[index].transition = try schedule.duration(of: transition, between: sides)
        }
        return snapped(previousEnd.shifted(by: gap.offset - nodes[index].transition))
    }
}
