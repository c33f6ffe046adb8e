import BipackCore

/// What the Swift library's typed properties and the studio's controls are made from.
package struct KeyFacts: Sendable {
    package let name: String
    package let type: ValueType
    /// One sentence.
    package let summary: String?
    package var isRequired: Bool
    package internal(set) var isFileName = false
    package internal(set) var isAnimatable = false
    var schema: JSON = [:]
    /// It is worked out when it is asked for, since no export needs it.
    var findDefault: @Sendable () -> JSON? = { nil }

    /// What leaving it out amounts to, or `auto` if that depends on other things. Nil if it must be given.
    package var defaultValue: JSON? { isRequired ? nil : findDefault() }

    /// Of the first form of its value that is a number.
    package var range: ClosedRange<Double>? { schema.numberRange }

    package init(name: String, type: ValueType = .any, summary: String?, isRequired: Bool = false) {
        self.name = name
        self.type = type
        self.summary = summary
        self.isRequired = isRequired
    }
}

/// What a key holds, however that may be spelled.
package indirect enum ValueType: Sendable {
    case any, flag, text, number, whole, time, length, color, easing, position, audioTrack
    /// Two lengths or numbers.
    case pair
    case layer, effect, transition, soundEffect
    case choice([String])
    case animated(ValueType)
    case list(ValueType)
    /// The shorthand is the key whose value may stand for the whole object.
    case object([KeyFacts], shorthand: String?)

    /// Nil unless every value of that type is written in one way.
    init?(of type: Any.Type) {
        guard let found = Self.byType[ObjectIdentifier(type)] else { return nil }
        self = found
    }

    private static let byType: [ObjectIdentifier: ValueType] = {
        let types: [(Any.Type, ValueType)] = [
            (Bool.self, .flag), (String.self, .text), (Path.self, .text), (Double.self, .number),
            (FrameRate.self, .number), (Int.self, .whole), (Time.self, .time), (Moment.self, .time),
            (Instant.self, .time), (Extent.self, .time), (Length.self, .length), (LengthPair.self, .pair),
            (Point.self, .pair), (Box.self, .pair), (Color.self, .color), (Easing.self, .easing),
            (Position.self, .position), (Layer.AudioTrack.self, .audioTrack), (EffectUse.self, .effect),
            (TransitionUse.self, .transition), (SoundEffect.self, .soundEffect), ([Layer].self, .list(.layer)),
        ]
        return Dictionary(uniqueKeysWithValues: types.map { (ObjectIdentifier($0), $1) })
    }()

    /// Those of the object that it is, or that it animates or lists.
    package var keys: [KeyFacts] {
        switch self {
        case .object(let keys, _): keys
        case .animated(let inner), .list(let inner): inner.keys
        default: []
        }
    }

    /// An object whose required key may be written alone. A switch in its place stands for no key.
    func shortened(to plain: ValueType) -> ValueType {
        guard case .object(let keys, _) = self else { return self }
        if case .flag = plain { return self }
        return .object(keys, shorthand: keys.first(where: \.isRequired)?.name)
    }

    /// An object that has the keys of either.
    func or(_ other: ValueType) -> ValueType {
        guard case .object(let own, _) = self, case .object(let others, _) = other else { return self }
        var keys = (own + others).eachNameOnce
        for index in keys.indices {
            keys[index].isRequired = false
        }
        return .object(keys, shorthand: nil)
    }
}

extension JSON {
    fileprivate var numberRange: ClosedRange<Double>? {
        guard let least = self["minimum"]?.double, let most = self["maximum"]?.double else {
            return self["anyOf"]?.elements?.lazy.compactMap(\.numberRange).first
        }
        return least...most
    }
}

extension [KeyFacts] {
    fileprivate var withInnerKeys: [KeyFacts] { flatMap { [$0] + $0.type.keys.withInnerKeys } }

    var eachNameOnce: [KeyFacts] {
        var seen = Set<String>()
        return filter { seen.insert($0.name).inserted }
    }
}

extension Project {
    package static var keyFacts: [KeyFacts] { keys.facts(defaults: Project()) }
}

extension Layer.Kind {
    package var keyFacts: [KeyFacts] { format.keyFacts }

    /// The names of the keys that are true or false, at any depth of a layer.
    static let switchNames = Set(
        (allCases.flatMap(\.keyFacts) + TextSpan.keys.facts(defaults: TextSpan())).withInnerKeys
            .filter { $0.defaultValue?.flag != nil }.map(\.name))
}
