import BipackCore
import BipackEffects

extension Shape<EffectUse> {
    private static let common: [Key<EffectUse>] = [
        Key("type", .ignored) { _, _ in },
        Key("start", .moment, \.start),
        Key("duration", .time, \.duration),
    ]

    static let effect = Shape(allowed: "an effect") { node in
        guard let type = node.type(of: "an effect", .choice(effectCatalogue.map(\.name))) else { return nil }
        let use = EffectUse(type: type, path: node.path)
        let parameters = use.effect.parameters.map { parameter in
            Key<EffectUse>(parameter.name, parameter.shape) { $0.arguments.set(parameter, to: $1) }
        }
        return node.object("the \(type) effect", keys: common + parameters, into: use)
    }
}

extension EffectUse {
    var effect: any Effect {
        guard let effect = effectCatalogue.first(where: { $0.name == type }) else { preconditionFailure("no \(type)") }
        return effect
    }
}

extension Parameter {
    package var shape: Shape<Argument> {
        let given: Shape<Argument> =
            switch kind {
            case .number(let range): Shape.number(range).map(Argument.number)
            case .color: Shape.color.map(Argument.color)
            case .choice(let names): Shape.choice(names).map(Argument.choice)
            }
        guard acceptsAuto else { return given }
        return Shape(allowed: "auto, " + given.allowed) { $0.json == "auto" ? .auto : given.read($0) }
    }
}
