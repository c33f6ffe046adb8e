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
    case change(Change, Repetition)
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

    /// Whether any of its times depends on the length of its layer.
    var needsLayerLength: Bool {
        switch self {
        case .constant: false
        case .change(let change, _): change.start.needsLayerLength || change.duration?.isShare != false
        case .keyframes(let keyframes, _): keyframes.contains(where: \.time.needsLayerLength)
        }
    }
}
