/// A value that may change over its layer's time. A literal is a constant.
public struct Animated<Value: ProjectValueConvertible>: ProjectValueReadable, Hashable {
    /// A value at one time.
    public struct Keyframe: ProjectValueReadable {
        /// How the project file writes it.
        public let projectValue: ProjectValue

        /// From what a project file has.
        public init(projectValue: ProjectValue) { self.projectValue = projectValue }

        /// `easing` shapes the stretch that leaves this keyframe.
        public init(_ time: MediaTime, _ value: Value, easing: EasingCurve? = nil) {
            projectValue = ProjectValue(keys: ["time": time, "value": value, "easing": easing])
        }
    }

    /// How the project file writes it.
    public let projectValue: ProjectValue

    /// From what a project file has.
    public init(projectValue: ProjectValue) { self.projectValue = projectValue }

    /// A value that does not change.
    public static func constant(_ value: Value) -> Animated { Animated(projectValue: value.projectValue) }

    /// A change from one value to another. It begins with the layer and lasts for the rest of it, unless told otherwise.
    public static func animate(
        from: Value, to: Value, start: MediaTime? = nil, over duration: MediaTime? = nil, easing: EasingCurve? = nil,
        repeat repetition: RepeatMode? = nil
    ) -> Animated {
        Animated(
            projectValue: ProjectValue(keys: [
                "from": from, "to": to, "start": start, "duration": duration, "easing": easing, "repeat": repetition,
            ]))
    }

    /// Values at times, which must be in order.
    public static func keyframes(_ keyframes: [Keyframe], repeat repetition: RepeatMode? = nil) -> Animated {
        Animated(projectValue: ProjectValue(keys: ["keyframes": ProjectValue(list: keyframes), "repeat": repetition]))
    }
}

extension Animated where Value: ProjectValueReadable {
    /// The value, if it is not animated.
    public var constant: Value? { projectValue.isAnimation ? nil : Value(projectValue: projectValue) }
    /// The keyframes, if it is written as a list of them.
    public var keyframes: [Keyframe]? { projectValue[typed: "keyframes"] }
    /// The first value, if it is written as a change.
    public var from: Value? { projectValue[typed: "from"] }
    /// The last value of a change.
    public var to: Value? { projectValue[typed: "to"] }
    /// When a change begins.
    public var start: MediaTime? { projectValue[typed: "start"] }
    /// How long a change takes.
    public var duration: MediaTime? { projectValue[typed: "duration"] }
    /// How a change speeds up and slows down.
    public var easing: EasingCurve? { projectValue[typed: "easing"] }
    /// What it does after its last keyframe.
    public var repetition: RepeatMode? { projectValue[typed: "repeat"] }
}

extension Animated.Keyframe where Value: ProjectValueReadable {
    /// From its layer's start.
    public var time: MediaTime? { projectValue[typed: "time"] }
    /// The value at that time.
    public var value: Value? { projectValue[typed: "value"] }
    /// It shapes the stretch that leaves this keyframe.
    public var easing: EasingCurve? { projectValue[typed: "easing"] }
}

extension Animated: ExpressibleByFloatLiteral where Value: ExpressibleByFloatLiteral {
    /// From a floating-point literal.
    public init(floatLiteral value: Value.FloatLiteralType) { self = .constant(Value(floatLiteral: value)) }
}

extension Animated: ExpressibleByIntegerLiteral where Value: ExpressibleByIntegerLiteral {
    /// From an integer literal.
    public init(integerLiteral value: Value.IntegerLiteralType) { self = .constant(Value(integerLiteral: value)) }
}

extension Animated: ExpressibleByStringLiteral, ExpressibleByExtendedGraphemeClusterLiteral,
    ExpressibleByUnicodeScalarLiteral
where Value: ExpressibleByStringLiteral {
    /// From a string literal.
    public init(stringLiteral text: String) { projectValue = ProjectValue(text) }
}

extension Animated: ExpressibleByArrayLiteral where Value == Coordinates {
    /// From an array literal.
    public init(arrayLiteral parts: Distance...) { projectValue = ProjectValue(list: parts) }
}

/// What an animation does after its last keyframe.
public struct RepeatMode: ProjectValueReadable, Hashable {
    /// How the project file writes it.
    public let projectValue: ProjectValue

    /// From what a project file has.
    public init(projectValue: ProjectValue) { self.projectValue = projectValue }

    /// It starts again.
    public static let loop = Self(projectValue: "loop")
    /// It runs back, and then forwards again.
    public static let pingPong = Self(projectValue: "pingPong")
}

/// How a change speeds up and slows down.
public struct EasingCurve: ProjectValueReadable, Hashable {
    /// How the project file writes it.
    public let projectValue: ProjectValue

    /// From what a project file has.
    public init(projectValue: ProjectValue) { self.projectValue = projectValue }

    /// At one speed.
    public static let linear = EasingCurve(projectValue: "linear")
    /// Not at all until the next keyframe.
    public static let hold = EasingCurve(projectValue: "hold")
    /// CSS's `ease`.
    public static let ease = EasingCurve(projectValue: "ease")
    /// Slow at first.
    public static let easeIn = EasingCurve(projectValue: "easeIn")
    /// Slow at last.
    public static let easeOut = EasingCurve(projectValue: "easeOut")
    /// Slow at both ends.
    public static let easeInOut = EasingCurve(projectValue: "easeInOut")
    /// Draws back before it starts.
    public static let backIn = EasingCurve(projectValue: "backIn")
    /// Overshoots and returns.
    public static let backOut = EasingCurve(projectValue: "backOut")
    /// Overshoots, and swings out.
    public static let spring = EasingCurve(projectValue: "spring")
    /// Falls onto its end, and bounces.
    public static let bounce = EasingCurve(projectValue: "bounce")

    /// CSS's `cubic-bezier`.
    public static func bezier(_ x1: Double, _ y1: Double, _ x2: Double, _ y2: Double) -> EasingCurve {
        EasingCurve(projectValue: ProjectValue(list: [x1, y1, x2, y2]))
    }
}
