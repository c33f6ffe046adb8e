/// A layer of a project. Each modifier sets the key of the project file that it is named for, and returns the result.
public protocol ProjectLayer: Sendable {
    /// The layer as the project file writes it. Any key can be read or set here.
    var keys: ProjectValue { get set }
}

extension ProjectLayer {
    /// Its name, which is unique in the project.
    public var id: String? { keys["id"]?.text }

    /// Names it.
    public func id(_ id: String) -> Self { with(["id": ProjectValue(id)]) }
    /// False leaves it out, as if it were not in the project.
    public func enabled(_ isEnabled: Bool) -> Self { with(["enabled": ProjectValue(isEnabled)]) }
    /// From its parent's start or, in a sequence, from the end of the layer before.
    public func start(_ time: MediaTime) -> Self { with(["start": time]) }
    /// How long it lasts, in place of an end.
    public func duration(_ time: MediaTime) -> Self { with(["duration": time, "end": nil]) }
    /// When it ends, in place of a duration.
    public func end(_ time: MediaTime) -> Self { with(["end": time, "duration": nil]) }
    /// Its start and end, in seconds.
    public func during(_ seconds: Range<Double>) -> Self {
        start(.seconds(seconds.lowerBound)).end(.seconds(seconds.upperBound))
    }
    /// Fades its picture and sound in.
    public func fadeIn(_ time: MediaTime) -> Self { with(["fadeIn": time]) }
    /// Fades its picture and sound out.
    public func fadeOut(_ time: MediaTime) -> Self { with(["fadeOut": time]) }

    /// In a sequence: how it takes over from the layer before. It lasts half a second unless told otherwise.
    public func transition(_ transition: some LayerTransition, duration: MediaTime? = nil, easing: EasingCurve? = nil)
        -> Self
    {
        with(["transition": transition.projectValue.with(["duration": duration, "easing": easing])])
    }

    /// A nil removes its key.
    func with(_ changes: KeyValuePairs<String, (any ProjectValueConvertible)?>) -> Self {
        var layer = self
        layer.keys = keys.with(changes)
        return layer
    }
}

extension ProjectValue {
    func with(_ changes: KeyValuePairs<String, (any ProjectValueConvertible)?>) -> ProjectValue {
        changes.reduce(into: self) { $0[$1.key] = $1.value?.projectValue }
    }

    var layers: [AnyLayer] {
        get { self["layers"]?.elements?.map(AnyLayer.init(keys:)) ?? [] }
        set { self["layers"] = ProjectValue(list: newValue.map(\.keys)) }
    }
}

/// An effect of the catalogue, such as `ChromaKey` or `Blur`, or a `CustomEffect`.
public protocol LayerEffect: ProjectValueConvertible {}

/// A transition of the catalogue, such as `Dissolve`.
public protocol LayerTransition: ProjectValueConvertible {}

/// Collects the layers of a project or a group, from the bottom up. It takes `if`, `switch` and `for`.
@resultBuilder
public enum LayerBuilder {
    public static func buildExpression(_ layer: some ProjectLayer) -> [AnyLayer] { [AnyLayer(layer)] }
    public static func buildExpression(_ layers: [some ProjectLayer]) -> [AnyLayer] { layers.map { AnyLayer($0) } }
    public static func buildBlock(_ parts: [AnyLayer]...) -> [AnyLayer] { Array(parts.joined()) }
    public static func buildArray(_ parts: [[AnyLayer]]) -> [AnyLayer] { Array(parts.joined()) }
    public static func buildOptional(_ layers: [AnyLayer]?) -> [AnyLayer] { layers ?? [] }
    public static func buildEither(first layers: [AnyLayer]) -> [AnyLayer] { layers }
    public static func buildEither(second layers: [AnyLayer]) -> [AnyLayer] { layers }
}
