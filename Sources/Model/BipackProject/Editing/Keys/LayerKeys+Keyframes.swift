import BipackCore

extension LayerKeys {
    mutating func addKeyframe(_ new: JSON, at path: JSONPath, frame: Int) throws {
        let outer = (layer.steps.count + 1...path.steps.count).map { JSONPath(Array(path.steps.prefix($0))) }
        guard !outer.contains(where: { value(at: $0)?.isAnimation == true }) else {
            return try set(new, at: path, frame: frame)
        }
        let time = try keyframeTime(ofFrame: frame) - entry().own.lowerBound
        try set(["keyframes": [["time": time.timeJSON, "value": new]]], at: path, frame: frame)
    }

    mutating func changeKeyframes(under path: JSONPath, frame: Int, _ change: KeyEdit.KeyframeChange) throws {
        var hasFound = false
        for place in animationPaths where place.steps.starts(with: path.steps) || path.steps.starts(with: place.steps) {
            var animation = try animation(value(at: place) ?? .null, at: place)
            guard let index = animation.index(ofFrame: frame) else { continue }
            hasFound = true
            switch change {
            case .move(let target): try animation.move(index, to: keyframeTime(ofFrame: target))
            case .ease(let easing): animation.ease(index, by: easing)
            case .remove: animation.remove(index)
            }
            try self.change(.set(animation.json), at: place)
        }
        guard hasFound else { throw Problem.invalid(path.description, "has no keyframe at frame \(frame)") }
    }

    func animation(_ written: JSON, at path: JSONPath) throws -> WrittenAnimation {
        try within(path.description) { try WrittenAnimation(written, in: entry().own, rate: timeline.rate) }
    }

    /// A keyframe outside its layer could not be seen or reached, so it is refused.
    func keyframeTime(ofFrame frame: Int) throws -> Rational {
        let entry = try entry()
        let time = timeline.rate.instant(ofFrame: frame)
        guard timeline.rate.frames(in: entry.shown).contains(frame), time >= entry.own.lowerBound else {
            let start = max(entry.shown.lowerBound, entry.own.lowerBound)
            throw Problem.invalid(
                layer.description, "can have no keyframe at \(time.double.short) s",
                advice: "choose a time from \(start.double.short) s to before \(entry.shown.upperBound.double.short) s")
        }
        return time
    }

    /// What an animation gives at a time. The timeline knows the parts of one that is animated as a whole, such as a crop.
    ///
    /// - Parameter samples: The values of its keyframes, which tell its parts.
    func shownValue(at path: JSONPath, like samples: [JSON], time: Rational) -> JSON? {
        if let curve = timeline.overview.animation(writtenAt: path.description) { return curve.value(time) }
        let part = { (step: JSONPath.Step) in
            shownValue(at: path.appending(step), like: samples.compactMap { $0[step: step] }, time: time) ?? .null
        }
        if let count = samples.first?.elements?.count { return .array((0..<count).map { part(.place($0)) }) }
        guard samples.first?.members != nil else { return samples.first }
        let names = samples.flatMap { $0.members ?? [] }.map(\.key)
        return names.reduce([:]) { $0.setting($1, part(.key($1))) }
    }

    private var animationPaths: [JSONPath] {
        let names = (keys.members ?? []).map(\.key) + node.inheritedKeys.filter { keys[$0] == nil }
        return names.filter { !JSON.keysOfOtherClocks.contains($0) }.flatMap { name in
            value(at: layer.appending(name))?.animationPaths(from: layer.appending(name)) ?? []
        }
    }
}
