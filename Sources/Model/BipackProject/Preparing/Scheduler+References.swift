import BipackCore

/// Times that name a layer.
extension Scheduler {
    private static let mostNamesInMessage = 12

    /// The instant, counted from the start of a layer's parent if that can be known by now. One before that start
    /// counts as that start.
    func time(of reference: LayerReference, for index: Int, at path: String) throws -> AnchoredTime {
        guard let named = nodesByID[reference.id] else {
            throw ids.problem(naming: reference.id, at: path) ?? TaskOrder<Task>.Abandoned()
        }
        let groups = nodes[index].groups
        var time = try edge(reference.edge, of: named, seenFrom: groups).shifted(
            by: reference.offset(at: schedule.rate))
        while !time.isFromEnd, time.depth < groups.count,
            let start = try innerStart(of: groups[time.depth]).offset(fromStartAt: time.depth)
        {
            time = AnchoredTime(depth: time.depth + 1, offset: time.offset - start)
        }
        return time.isFromEnd ? time : AnchoredTime(depth: time.depth, offset: max(0, time.offset))
    }

    func problem(ofCircle tasks: [Task]) -> Problem {
        var seen = Set<Int>()
        let layers = tasks.map(\.index).filter { seen.insert($0).inserted }.map { nodes[$0].layer }
        let names = layers.prefix(Self.mostNamesInMessage).map { $0.id.map { "\"\($0)\"" } ?? $0.path }
        let list = names.joined(separator: ", ") + (layers.count > names.count ? " and others" : "")
        return .invalid(
            layers[0].path, "its time depends on itself, in a circle through \(list)",
            advice: "give one of them a time or a duration that names no layer")
    }

    /// Counted from one of `groups`, or from the project.
    private func edge(_ edge: LayerReference.Edge, of named: Int, seenFrom groups: [Int]) throws -> AnchoredTime {
        let around = nodes[named].groups
        let shared = zip(around + [named], groups).prefix(while: ==).count
        let own =
            shared > around.count
            ? AnchoredTime(depth: shared, isFromEnd: edge == .end)
            : try edge == .start ? start(of: named) : end(of: named)
        var time = try cut(own, by: around + [named])
        while time.depth > shared {
            time = try lifted(time, outOf: around[time.depth - 1], within: around)
        }
        return time
    }

    /// The same instant, counted as its group's own times are. It is not after an end that the group states.
    private func lifted(_ time: AnchoredTime, outOf group: Int, within groups: [Int]) throws -> AnchoredTime {
        let outer = try cut(
            (time.isFromEnd ? innerEnd(of: group) : innerStart(of: group)).shifted(by: time.offset), by: groups)
        guard nodes[group].layer.end != nil || nodes[group].layer.duration != nil else { return outer }
        let limit = try cut(innerEnd(of: group), by: groups)
        return limit.depth == outer.depth && limit.isFromEnd == outer.isFromEnd && limit.offset < outer.offset
            ? limit : outer
    }

    /// What the layers of a group count from. If it is a part, that is the start of its whole.
    private func innerStart(of group: Int) throws -> AnchoredTime {
        try start(of: group).shifted(by: -schedule.skippedTime(of: nodes[group].layer))
    }

    private func innerEnd(of group: Int) throws -> AnchoredTime {
        guard nodes[group].layer.part?.whole != nil, let duration = try innerDuration(of: group) else {
            return try end(of: group)
        }
        return try innerStart(of: group).shifted(by: duration)
    }

    private func innerDuration(of group: Int) throws -> Rational? {
        let layer = nodes[group].layer
        let stated = try statedDuration(of: group).map { max(0, $0 + schedule.skippedTime(of: layer)) }
        return [stated, layer.part?.whole?.seconds(at: schedule.rate)].compactMap { $0 }.max()
    }

    /// A layer ends with its group at the latest. Only a duration in seconds counts, since any other may depend on the
    /// layer that asks.
    private func cut(_ time: AnchoredTime, by groups: [Int]) throws -> AnchoredTime {
        guard let limit = try time.depth == 0 ? duration : innerDuration(of: groups[time.depth - 1]) else {
            return time
        }
        let offset = time.isFromEnd ? limit + time.offset : time.offset
        return AnchoredTime(depth: time.depth, offset: offset.clamped(to: 0...limit))
    }
}
