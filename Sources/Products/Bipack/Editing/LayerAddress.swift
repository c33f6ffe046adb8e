import BipackProject

/// Which layer an edit or a question is about: an id, as in `"intro"`, or places in the lists of layers, as in `[0, 2]`
/// for `project.layers[0].layers[2]`.
public struct LayerAddress: Hashable, Sendable, CustomStringConvertible {
    let locator: LayerLocator

    /// The project itself, as a parent or a scope.
    public static let project = LayerAddress(places: [])

    init(_ locator: LayerLocator) { self.locator = locator }
    /// The layer with an id, at any depth.
    public init(id: String) { locator = .id(id) }
    /// From the project's list of layers inwards.
    public init(places: [Int]) { locator = .places(places) }

    /// Nil for an address by id.
    public var places: [Int]? { if case .places(let places) = locator { places } else { nil } }
    /// The id in quotes, or a path such as `layers[0].layers[2]`.
    public var description: String { locator.description }
}

extension LayerAddress: ExpressibleByStringInterpolation, ExpressibleByArrayLiteral {
    /// From a string literal.
    public init(stringLiteral id: String) { self.init(id: id) }
    /// From an array literal.
    public init(arrayLiteral places: Int...) { self.init(places: places) }
}

extension Project {
    /// The layer at an address. Setting it replaces that layer, and nil removes it. Where there is no such layer, setting
    /// does nothing.
    public subscript(at address: LayerAddress) -> AnyLayer? {
        get {
            switch address.locator {
            case .id(let id): self[id]
            case .places(let places): keys[layerAt: places[...]]
            }
        }
        set {
            switch address.locator {
            case .id(let id): self[id] = newValue
            case .places(let places): keys[layerAt: places[...]] = newValue
            }
        }
    }
}

extension ProjectValue {
    fileprivate subscript(layerAt places: ArraySlice<Int>) -> AnyLayer? {
        get {
            guard let place = places.first, case let inside = layers, inside.indices.contains(place) else { return nil }
            return places.count == 1 ? inside[place] : inside[place].keys[layerAt: places.dropFirst()]
        }
        set {
            guard let place = places.first, layers.indices.contains(place) else { return }
            guard places.count == 1 else {
                layers[place].keys[layerAt: places.dropFirst()] = newValue
                return
            }
            layers.replaceSubrange(place...place, with: newValue.map { [$0] } ?? [])
        }
    }
}
