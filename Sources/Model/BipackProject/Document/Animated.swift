import BipackCore

/// A value that may change over its layer's time, as it was written.
package enum Animated<Value: Interpolable>: Hashable, Sendable {
    package struct Change: Hashable, Sendable {
        package var from: Value
        package var to: Value
        package var start = Moment.start
        /// Nil is the rest of the layer.
        package var duration: Time?
        package var easing = Easing.linear
    }

    package struct Keyframe: Hashable, Sendable {
        package var time: Moment
        package var value: Value
        package var easing = Easing.linear
    }

    case constant(Value)
    /// Indirect, so that the many constants of a layer take little room.
    indirect case change(Change, Repetition)
    case keyframes([Keyframe], Repetition)
}

extension Animated {
    var values: [Value] {
        switch self {
        case .constant(let value): [value]
        case .change(let change, _): [change.from, change.to]
        case .keyframes(let keyframes, _): keyframes.map(\.value)
        }
    }

    /// Nil if it is written as an animation.
    var constant: Value? { if case .constant(let value) = self { value } else { nil } }

    /// The same animation of one part of the value.
    func map<Part>(_ part: (Value) -> Part) -> Animated<Part> {
        switch self {
        case .constant(let value): .constant(part(value))
        case .change(let change, let repetition):
            .change(
                Animated<Part>.Change(
                    from: part(change.from), to: part(change.to), start: change.start, duration: change.duration,
                    easing: change.easing), repetition)
        case .keyframes(let keyframes, let repetition):
            .keyframes(
                keyframes.map { Animated<Part>.Keyframe(time: $0.time, value: part($0.value), easing: $0.easing) },
                repetition)
        }
    }

    /// Whether any of its times depends on the length of its layer.
    var needsLayerLength: Bool {
        switch self {
        case .constant: false
        case .change(let change, _): change.start.needsLayerLength || change.duration?.isShare != false
        case .keyframes(let keyframes, _): keyframes.contains(where: \.time.needsLayerLength)
        }
    }
}
