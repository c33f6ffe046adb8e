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
