import BipackCore

/// The keys of one layer, or of the project, while a `KeyEdit` changes them. Its paths are the project's.
struct LayerKeys {
    var keys: JSON
    let timeline: Timeline
    let layer: JSONPath
    /// From the project inwards. A node does not keep its parent alive.
    private let nodes: [LayerNode]

    init(at places: [Int], in project: JSON, timeline: Timeline) throws {
        var nodes = [LayerNode(keys: project)]
        layer = JSONPath(places: places)
        for place in places {
            let parent = nodes[nodes.count - 1]
            guard let keys = parent.keys["layers"]?[step: .place(place)] else { throw layer.unknownPlace }
            nodes.append(LayerNode(keys: keys))
            nodes[nodes.count - 1].parent = parent
        }
        self.nodes = nodes
        self.timeline = timeline
        keys = nodes[nodes.count - 1].keys
    }

    var node: LayerNode { nodes[nodes.count - 1] }

    /// Its own, or inherited.
    func value(at path: JSONPath) -> JSON? {
        let steps = path.stepsInLayer
        let top = steps.first?.key.flatMap { keys[$0] ?? node.inherited($0) }
        return top?[at: JSONPath(Array(steps.dropFirst()))]
    }

    mutating func change(_ action: JSONChange.Action, at path: JSONPath) throws {
        if let name = path.stepsInLayer.first?.key { keys[name] = keys[name] ?? node.inherited(name) }
        keys = try JSONChange(action, at: JSONPath(Array(path.stepsInLayer))).applied(to: keys)
    }

    /// Nil leaves it to its default.
    mutating func set(_ new: JSON?, at path: JSONPath, frame: Int) throws {
        guard let name = path.stepsInLayer.first?.key else { throw path.unknownPlace }
        let top = layer.appending(name)
        let rest = path.stepsInLayer.dropFirst()
        let type = keyFacts.first { $0.name == name }?.type ?? .any
        let old = try name == "position" && !rest.isEmpty ? positionAsPoint(inFrame: frame) : value(at: top)
        keys[name] = try setting(new, at: rest, in: Slot(value: old, type: type, path: top), frame: frame)
    }

    /// One written value, with what its key's table says of it.
    private struct Slot {
        let value: JSON?
        let type: ValueType
        let path: JSONPath
    }

    private var keyFacts: [KeyFacts] {
        guard node.parent != nil else { return Project.keyFacts }
        return node.value("type")?.string.flatMap(Layer.Kind.init)?.keyFacts ?? []
    }

    private func setting(_ new: JSON?, at rest: ArraySlice<JSONPath.Step>, in slot: Slot, frame: Int) throws -> JSON? {
        guard let old = slot.value, old.isAnimation, !rest.isEmpty || new?.fits(animation: old) == true else {
            return try replacing(new, at: rest, in: slot, frame: frame)
        }
        var animation = try animation(old, at: slot.path)
        let time = try keyframeTime(ofFrame: frame)
        let now = animation.value(at: time) ?? shownValue(at: slot.path, like: animation.values, time: time)
        let value = try replacing(new, at: rest, in: Slot(value: now, type: .any, path: slot.path), frame: frame)
        animation.set(value ?? .null, at: time)
        return animation.json
    }

    private func replacing(_ new: JSON?, at rest: ArraySlice<JSONPath.Step>, in slot: Slot, frame: Int) throws -> JSON?
    {
        guard let step = rest.first else { return new }
        guard new != nil || slot.value != nil else { return nil }
        let whole = slot.type.spelledOut(slot.value) ?? (step.key == nil ? [] : [:])
        let inner = Slot(value: whole[step: step], type: slot.type.type(at: step), path: slot.path.appending(step))
        let changed = try whole.setting(
            setting(new, at: rest.dropFirst(), in: inner, frame: frame), at: JSONPath([step]))
        return slot.type.shortened(changed)
    }

    /// A named place, such as `topLeft`, as the point that it stands for. So one axis can change and the other stay.
    private func positionAsPoint(inFrame frame: Int) throws -> JSON {
        if let written = value(at: layer.appending("position")), written.string == nil { return written }
        let frames = try timeline.rate.frames(in: entry().shown)
        let nearest = frame.clamped(to: frames.lowerBound...max(frames.lowerBound, frames.upperBound - 1))
        let placement = timeline.placements(inFrame: nearest).first { $0.path.withoutCopyNumbers == layer.description }
        let shares = placement.map { $0.position / $0.canvas } ?? Point(0.5, 0.5)
        return [Length.share(shares.x).json, Length.share(shares.y).json]
    }

    func entry() throws -> TimelineOverview.Entry { try timeline.overview.entry(of: layer) }
}

extension ValueType {
    fileprivate func type(at step: JSONPath.Step) -> ValueType {
        switch (self, step) {
        case (.object(let keys, _), .key(let name)): keys.first { $0.name == name }?.type ?? .any
        case (.list(let item), .place): item
        default: .any
        }
    }

    /// A value that stands for an object, such as `true` or a fade's length alone, as that object.
    fileprivate func spelledOut(_ value: JSON?) -> JSON? {
        guard let value, value.flag == nil, value != "none" else { return nil }
        guard case .object(_, let shorthand?) = self, value.members == nil || value.isAnimation else { return value }
        return .object([JSON.Member(shorthand, value)])
    }

    /// The other way round, where that says the same.
    fileprivate func shortened(_ value: JSON) -> JSON? {
        guard case .object(_, let shorthand?) = self, let members = value.members,
            members.allSatisfy({ $0.key == shorthand })
        else { return value }
        return members.first?.value
    }
}

extension JSON {
    /// Whether it can be the value of one of an animation's keyframes. A gradient in place of a colour cannot.
    fileprivate func fits(animation: JSON) -> Bool {
        let sample = animation["from"] ?? animation["keyframes"]?.elements?.first?["value"]
        return !isAnimation && self != "auto" && (members == nil) == (sample?.members == nil)
    }
}
