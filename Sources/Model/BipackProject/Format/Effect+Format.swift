import BipackCore
import BipackEffects

extension ValueFormat<EffectUse> {
    package static let effect = ValueFormat(allowed: "an effect", schema: .defined("effect")) { node in
        guard let type = node.type(of: "an effect", .choice(effectCatalogue.map(\.name) + [CustomUse.type])) else {
            return nil
        }
        return node.object(
            "the \(type) effect", keys: EffectUse.keys[type] ?? [], into: EffectUse(type: type, path: node.path))
    }
}

extension EffectUse {
    static let schema = JSON.typed(
        effectCatalogue.map { ($0.name, $0.described(Key.schema(of: keys[$0.name] ?? []))) }
            + [(CustomUse.type, Key.schema(of: keys[CustomUse.type] ?? []))])

    fileprivate static let keys = Dictionary(
        uniqueKeysWithValues: effectCatalogue.map {
            ($0.name, keys(around: $0.parameters.map(\.effectKey)))
        }
            + [(CustomUse.type, keys(around: CustomUse.keys.inside(\.custom)))])

    /// Those that every effect has.
    package static var commonKeys: [KeyFacts] { keys(around: []).compactMap(\.facts) }

    private static func keys(around own: [Key<EffectUse>]) -> [Key<EffectUse>] {
        [Key("type", schema: ["type": "string"])] + own + [
            Key("start", .layerMoment, \.start)
                .about("When it begins to act, from its layer's start."),
            Key("duration", .layerTime, \.duration)
                .about("For how long it acts, which is otherwise the rest of its layer."),
        ]
    }

    var effect: any Effect {
        guard let effect = effectCatalogue.first(where: { $0.name == type }) else { preconditionFailure("no \(type)") }
        return effect
    }
}

extension ValueFormat<TransitionUse> {
    static let transition = ValueFormat(
        allowed: "a transition",
        schema: .typed(transitionCatalogue.map { ($0.name, $0.described(Key.schema(of: keys(of: $0)))) })
    ) { node in
        guard let type = node.type(of: "a transition", .choice(transitionCatalogue.map(\.name))) else { return nil }
        let use = TransitionUse(type: type)
        return node.object("the \(type) transition", keys: keys(of: use.transition), into: use)
    }

    fileprivate static func keys(of transition: (any Transition)?) -> [Key<TransitionUse>] {
        let own = transition?.parameters.map { $0.key(\TransitionUse.arguments, isAnimated: false) } ?? []
        return [
            Key("type", schema: ["type": "string"]),
            Key("duration", .time, \.duration)
                .about("For how long the two layers overlap."),
            Key("easing", .easing, \.easing)
                .about("How the change speeds up and slows down."),
            Key("part", .part, \.part)
                .about("Makes it a part of a longer transition."),
        ] + own
    }
}

extension ValueFormat<TransitionUse?> {
    private static let transition = ValueFormat<TransitionUse>.transition

    /// `none` is a cut, for a layer whose sequence has a transition in its `defaults`.
    static let transitionOrNone = ValueFormat(
        allowed: transition.allowed, schema: .anyOf(["const": "none"], transition.schema)
    ) { node in
        node.json == "none" ? .some(nil) : transition.read(node).map(Optional.some)
    }.holding(.transition)
}

extension TransitionUse {
    /// Those that every transition has.
    package static var commonKeys: [KeyFacts] { ValueFormat.keys(of: nil).compactMap(\.facts) }

    var transition: any Transition {
        guard let found = transitionCatalogue.first(where: { $0.name == type }) else {
            preconditionFailure("no \(type)")
        }
        return found
    }
}

extension Parameter {
    /// One value of it, `auto` included.
    package var format: ValueFormat<Argument> { allowingAuto(givenFormat, as: .auto) }

    fileprivate var effectKey: Key<EffectUse> {
        guard case .mask = kind else { return key(\.arguments, isAnimated: true) }
        return describing(Key(name, .maskOrNone) { $0.masks[name] = $1 })
    }

    /// Uniforms can be animated even where the other parameters cannot.
    fileprivate func key<Owner>(
        _ arguments: WritableKeyPath<Owner, [String: Animated<Argument>]> & Sendable, isAnimated: Bool
    ) -> Key<Owner> {
        guard case .uniforms = kind else {
            let given = isAnimated && canBeAnimated ? givenFormat.animated : givenFormat.map(Animated.constant)
            return describing(
                Key(name, allowingAuto(given, as: .constant(.auto))) { $0[keyPath: arguments][name] = $1 })
        }
        let key = Key<Owner>(name, .uniforms) { owner, members in
            for (member, value) in members {
                owner[keyPath: arguments][path(of: member)] = value
            }
        }
        return describing(key)
    }

    private var givenFormat: ValueFormat<Argument> {
        switch kind {
        case .number(let range): (isInDegrees ? ValueFormat.degrees(range) : .number(range)).map(Argument.number)
        case .length: ValueFormat<Length>.length.map(Argument.length)
        case .signedLength: ValueFormat<Length>.signedLength.map(Argument.length)
        case .point: ValueFormat.point.map(Argument.point)
        case .color: ValueFormat<Color>.color.map(Argument.color)
        case .choice(let names): ValueFormat.choice(names).map(Argument.choice)
        case .file: ValueFormat.fileName.map(Argument.file)
        case .curve: ValueFormat.toneCurve.map(Argument.points)
        case .uniforms: ValueFormat.uniforms.map { _ in .nothing }
        case .mask: ValueFormat.maskOrNone.map { _ in .absent }
        }
    }

    private func allowingAuto<Value: Sendable>(_ format: ValueFormat<Value>, as auto: Value) -> ValueFormat<Value> {
        guard acceptsAuto else { return format }
        return ValueFormat(allowed: "auto, " + format.allowed, schema: .anyOf(["const": "auto"], format.schema)) {
            $0.json == "auto" ? auto : format.read($0)
        }
    }

    private func describing<Owner>(_ key: Key<Owner>) -> Key<Owner> {
        var key = key.about(summary)
        key.isRequired = defaultValue == nil
        return key
    }
}

extension CatalogueEntry {
    fileprivate func described(_ schema: JSON) -> JSON {
        var schema = schema
        schema["description"] = .string(summary)
        return schema
    }
}
