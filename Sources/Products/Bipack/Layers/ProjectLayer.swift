/// A layer of a project. Each modifier sets the key of the project file that it is named for, and returns the result.
/// The property of that name reads and sets the key as it is written, and is nil where the layer leaves it out.
public protocol ProjectLayer: Sendable {
    /// The layer as the project file writes it. Any key can be read or set here.
    var keys: ProjectValue { get set }
}

extension ProjectLayer {
    /// As the project file names it, such as `video`. Nil if it takes that from its group's `defaults`.
    public var type: String? { keys["type"]?.text }

    /// How long it lasts, in place of an end.
    public func duration(_ time: MediaTime) -> Self { with(["duration": time, "end": nil]) }
    /// When it ends, in place of a duration.
    public func end(_ time: MediaTime) -> Self { with(["end": time, "duration": nil]) }
    /// Its start and end, in seconds.
    public func during(_ seconds: Range<Double>) -> Self {
        start(.seconds(seconds.lowerBound)).end(.seconds(seconds.upperBound))
    }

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

/// A transition of any type, as a layer hands it back. `Wipe(projectValue:)` gives a wipe's own keys.
public struct AnyTransition: LayerTransition, ProjectValueReadable, Hashable {
    /// How the project file writes it.
    public let projectValue: ProjectValue

    /// No transition, for a layer whose sequence has one in its `defaults`.
    public static let cut = AnyTransition(projectValue: "none")

    /// From what a project file has.
    public init(projectValue: ProjectValue) { self.projectValue = projectValue }
    /// The same transition, with its type forgotten.
    public init(_ transition: some LayerTransition) { projectValue = transition.projectValue }

    /// As the project file names it, such as `dissolve`. Nil for a cut.
    public var type: String? { projectValue["type"]?.text }
}

/// Collects the layers of a project or a group, from the bottom up. It takes `if`, `switch` and `for`.
@resultBuilder
public enum LayerBuilder {
    /// One layer.
    public static func buildExpression(_ layer: some ProjectLayer) -> [AnyLayer] { [AnyLayer(layer)] }
    /// Several layers.
    public static func buildExpression(_ layers: [some ProjectLayer]) -> [AnyLayer] { layers.map { AnyLayer($0) } }
    /// Statements in a row.
    public static func buildBlock(_ parts: [AnyLayer]...) -> [AnyLayer] { Array(parts.joined()) }
    /// A `for` loop.
    public static func buildArray(_ parts: [[AnyLayer]]) -> [AnyLayer] { Array(parts.joined()) }
    /// An `if` with no `else`.
    public static func buildOptional(_ layers: [AnyLayer]?) -> [AnyLayer] { layers ?? [] }
    /// One branch of an `if` or a `switch`.
    public static func buildEither(first layers: [AnyLayer]) -> [AnyLayer] { layers }
    /// The other branch.
    public static func buildEither(second layers: [AnyLayer]) -> [AnyLayer] { layers }
}
