import BipackCore

/// The edits that change how a clip runs through its file. It goes on playing the same stretch of it.
extension LayerTree {
    /// The clip gets the length that its stretch then takes, and a sequence closes up or makes room. From one steady
    /// speed to another, its keyframes and timed effects stay on the footage that they were on.
    ///
    /// - Parameter written: Nil is 1.
    func setSpeed(of node: LayerNode, to written: JSON?) throws -> LayerNode {
        try checkPlaysFile(node)
        let speed = try ValueFormat.speed.value(of: written ?? JSON(1), named: node.path + ".speed")
        let factor = Self.lengthFactor(from: node.timeMap.speed, to: speed)
        let length = node.times.span.length
        letAllFollow()
        if node.endsWithItsStretch {
            writePlayedStretch(of: node)
            node.setLength(speed.givesLength ? nil : length)
        } else if let factor, node.original?.isOpenEnded == false {
            node.setLength(length * factor)
        } else if node.timeMap.isFrozen, node.runsOut(at: speed) {
            node.setLength(nil)
        }
        node.keys["speed"] = written ?? node.absent("speed", or: JSON(1))
        if let factor, factor != 1 { try node.scaleOwnTimes(by: factor, at: rate) }
        return node
    }

    func setReversed(_ isReversed: Bool, of node: LayerNode) throws -> LayerNode {
        try checkPlaysFile(node)
        letAllFollow()
        if node.endsWithItsStretch { writePlayedStretch(of: node) }
        node.keys["reverse"] = isReversed ? .bool(true) : node.absent("reverse", or: .bool(false))
        return node
    }

    private func checkPlaysFile(_ node: LayerNode) throws {
        guard node.original?.fileLength == nil else { return }
        throw node.refusal("plays no file", advice: "name a video or audio layer")
    }

    /// Nil unless both speeds are steady, and neither is a freeze.
    private static func lengthFactor(from old: TimeMap.Speed, to new: Layer.Speed) -> Rational? {
        guard case .constant(let old) = old, case .constant(let new) = new, old > 0, new > 0 else { return nil }
        return old / new
    }

    /// Makes `sourceStart` and `sourceEnd` say what it plays, where its length or an offset has said some of that.
    private func writePlayedStretch(of node: LayerNode) {
        guard ["duration", "end", "sourceOffset"].contains(where: { node.value($0) != nil }) else { return }
        let played = node.timeMap.sourceRange(during: 0..<node.times.span.length)
        if played.lowerBound != node.timeMap.sourceStart { node.keys["sourceStart"] = played.lowerBound.timeJSON }
        if played.upperBound != node.timeMap.sourceEnd { node.keys["sourceEnd"] = played.upperBound.timeJSON }
        node.keys["sourceOffset"] = node.absent("sourceOffset", or: JSON(0))
    }
}

extension Layer.Speed {
    /// Whether a clip at this speed ends by itself.
    fileprivate var givesLength: Bool {
        switch self {
        case .constant(let speed): speed > 0
        case .ramp(let ramp): !ramp.needsLayerLength && ramp.values.last != 0
        }
    }
}

extension LayerNode {
    /// Whether it plays one stretch of its file once, and no longer than that takes.
    fileprivate var endsWithItsStretch: Bool {
        !timeMap.loops && !timeMap.isFrozen && !holdsLastFrame && original?.isOpenEnded == false
    }

    /// Whether a freeze that plays again has a stretch to end with: one that it states, or too little file for its length.
    fileprivate func runsOut(at speed: Layer.Speed) -> Bool {
        guard speed.givesLength, !timeMap.loops, let fileLength = original?.fileLength else { return false }
        guard value("sourceEnd") == nil, case .constant(let steady) = speed else { return true }
        return fileLength - timeMap.sourceStart <= times.span.length * steady
    }

    /// Nil leaves it to its file.
    fileprivate func setLength(_ length: Rational?) {
        for key in ["duration", "end"] {
            parent?.spreadDefault(key)
            keys[key] = nil
        }
        endAnchor = nil
        keys["duration"] = length?.timeJSON
    }

    fileprivate func scaleOwnTimes(by factor: Rational, at rate: FrameRate) throws {
        let names = (keys.members ?? []).map(\.key) + inheritedKeys
        for name in names where !JSON.keysOfOtherClocks.contains(name) {
            guard let old = value(name) else { continue }
            let scaled = try old.timePaths(ofKey: name).reduce(old) { json, path in
                try json[at: path].map { try json.setting($0.scaledTime(by: factor, at: rate), at: path) } ?? json
            }
            if scaled != old { keys[name] = scaled }
        }
    }
}

extension JSON {
    /// Where the value of one of a layer's keys may have times that count in the layer's own time.
    fileprivate func timePaths(ofKey name: String) -> [JSONPath] {
        let root = JSONPath([])
        guard name != "part" else { return [root.appending("after"), root.appending("of")] }
        let animations = animationPaths(from: root)
        let effects = name == "effects" ? (elements ?? []).indices.map { root.appending(.place($0)) } : []
        let keyframes = animations.flatMap { path in
            (self[at: path]?["keyframes"]?.elements ?? []).indices.map {
                path.appending("keyframes").appending(.place($0)).appending("time")
            }
        }
        return keyframes + (animations + effects).flatMap { [$0.appending("start"), $0.appending("duration")] }
    }

    /// A percentage stays as it is.
    fileprivate func scaledTime(by factor: Rational, at rate: FrameRate) -> JSON {
        if let time = try? ValueFormat.signedTime.value(of: self, named: "time") {
            return (time.seconds(at: rate) * factor).timeJSON
        }
        guard case .beforeEnd(let time) = try? ValueFormat.layerMoment.value(of: self, named: "time"), !time.isShare,
            time != .zero
        else { return self }
        return "end-\((time.seconds(at: rate) * factor).timeJSON.numberOrText ?? "")"
    }
}
