import BipackCore

extension ValueFormat where Value: Interpolable {
    /// The value itself, a change from one to another, or keyframes.
    var animated: ValueFormat<Animated<Value>> { map(Animated.constant).or(object: animation) }

    /// A change or keyframes, but not the value itself.
    var animation: ValueFormat<Animated<Value>> {
        let change = change
        let keyframes = keyframes
        return ValueFormat<Animated<Value>>(
            allowed: "an animation", schema: .anyOf(change.schema, keyframes.schema),
            traits: ValueTraits(type: .animated(traits.type), isAnimatable: true)
        ) { node in
            let keys = node.json.members?.map(\.key) ?? []
            let read = (keys.contains { $0.nearest(in: ["keyframes"]) != nil } ? keyframes : change).read(node)
            node.log.animationsUse = max(node.log.animationsUse, read?.needsLayerLength == true ? .length : .start)
            return read
        }
    }

    private var change: ValueFormat<Animated<Value>> {
        let keys: [Key<PartialAnimation<Value>>] = [
            Key("from", self) { $0.from = $1 }.required,
            Key("to", self) { $0.value = $1 }.required,
            Key("start", .layerMoment) { $0.time = $1 },
            Key("duration", .layerTime) { $0.duration = $1 },
            Key("easing", .easing) { $0.easing = $1 },
            PartialAnimation.repeatKey,
        ]
        return ValueFormat<PartialAnimation<Value>>("an animation", keys: keys, start: PartialAnimation()).checked {
            partial, _ in
            guard let from = partial.from, let to = partial.value else { return nil }
            let change = Animated.Change(
                from: from, to: to, start: partial.time, duration: partial.duration, easing: partial.easing)
            return .change(change, partial.repetition)
        }
    }

    private var keyframes: ValueFormat<Animated<Value>> {
        let keyframeKeys: [Key<PartialAnimation<Value>>] = [
            Key("time", .layerMoment) { $0.time = $1 }.required,
            Key("value", self) { $0.value = $1 }.required,
            Key("easing", .easing) { $0.easing = $1 },
        ]
        let keyframe = ValueFormat<PartialAnimation<Value>>("a keyframe", keys: keyframeKeys, start: PartialAnimation())
            .checked { partial, _ in
                partial.value.map { Animated.Keyframe(time: partial.time, value: $0, easing: partial.easing) }
            }
        let list = Key<PartialAnimation<Value>>("keyframes", keyframe.list(of: "keyframes", count: 1...1_000_000)) {
            $0.keyframes = $1
        }
        return ValueFormat<PartialAnimation<Value>>(
            "an animation with keyframes", keys: [list.required, PartialAnimation.repeatKey], start: PartialAnimation()
        )
        .checked { partial, _ in partial.keyframes.isEmpty ? nil : .keyframes(partial.keyframes, partial.repetition) }
    }
}

extension ValueFormat {
    /// For a value whose parts can be animated one by one: it can then be animated as a whole too.
    func or(wholeAnimation whole: ValueFormat) -> ValueFormat {
        or(whole, givenAnyOf: ["from", "to", "keyframes"])
    }
}

extension ValueFormat<[Animated<LengthPair>]> {
    static func points(atLeast least: Int) -> ValueFormat {
        let point = ValueFormat<LengthPair>.point
        let whole = point.list(of: "points", count: least...10_000).animation.checked { animated, node -> Value? in
            let counts = Set(animated.values.map(\.count))
            guard let count = counts.first, counts.count == 1 else {
                node.report("has lists of different lengths", advice: "give each keyframe the same number of points")
                return nil
            }
            return (0..<count).map { index in animated.map { $0[index] } }
        }
        return point.animated.list(of: "points", count: least...10_000).or(wholeAnimation: whole)
    }
}

/// The keys that have been read so far of a from-to animation, a keyframe or a list of keyframes.
private struct PartialAnimation<Value: Interpolable>: Sendable {
    var from: Value?
    var value: Value?
    var time = Moment.start
    var duration: Time?
    var easing = Easing.linear
    var repetition = Repetition.none
    var keyframes: [Animated<Value>.Keyframe] = []

    static var repeatKey: Key<PartialAnimation> { Key("repeat", ValueFormat<Repetition>.cases) { $0.repetition = $1 } }
}

extension ValueFormat<Easing> {
    private static let names = Easing.named.map(\.name)

    static let easingSchema = JSON.anyOf(.oneOf(names), .list(of: 4, ["type": "number"]))

    static let easing = ValueFormat(
        names.joined(separator: ", ") + ", or [x1, y1, x2, y2] with each x from 0 to 1", schema: .defined("easing"),
        names: names
    ) { json in
        guard let elements = json.elements else { return Easing.named.first { $0.name == json.string }?.easing }
        let numbers = elements.enumerated().compactMap { $1.number(in: $0.isMultiple(of: 2) ? 0...1 : -100...100) }
        guard elements.count == 4, numbers.count == 4 else { return nil }
        return .bezier([numbers[0], numbers[1]], [numbers[2], numbers[3]])
    }
}
