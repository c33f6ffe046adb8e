import BipackCore

/// A place in a project's JSON, such as `layers[1].crop.left`.
package struct JSONPath: Hashable, Sendable, CustomStringConvertible {
    package enum Step: Hashable, Sendable {
        case key(String)
        case place(Int)

        package var key: String? { if case .key(let key) = self { key } else { nil } }
        package var place: Int? { if case .place(let place) = self { place } else { nil } }
    }

    private static let deepest = 3 * Limits.nesting

    package var steps: [Step]

    package init(_ steps: [Step]) { self.steps = steps }

    /// Of a layer, by its place in each list of layers.
    package init(places: [Int]) { steps = places.flatMap { [.key("layers"), .place($0)] } }

    /// From its `description`. The numbers of copies are left out.
    package init(parsing text: String) {
        steps = text.withoutCopyNumbers.split { ".[]".contains($0) }.map { Int($0).map(Step.place) ?? .key(String($0)) }
    }

    /// From a list of keys and places, such as `["layers", 1, "opacity"]`.
    package init(_ json: JSON?) throws {
        let given = json?.elements ?? []
        steps = given.compactMap { step in
            step.string.map(Step.key) ?? step.double.flatMap(Int.init(exactly:)).map(Step.place)
        }
        guard json?.elements != nil, steps.count == given.count, steps.count <= Self.deepest else {
            throw Problem.invalid("path", "is not a list of keys and places")
        }
    }

    package var json: JSON { .array(steps.map { $0.key.map(JSON.string) ?? JSON($0.place ?? 0) }) }

    package var description: String {
        String(steps.map { $0.key.map { "." + $0 } ?? "[\($0.place ?? 0)]" }.joined().trimmingPrefix("."))
    }

    /// The places of the layer that it lies in. Empty is the project.
    package var layerPlaces: [Int] {
        let pairs = stride(from: 0, to: steps.count - 1, by: 2).map {
            (name: steps[$0].key, place: steps[$0 + 1].place)
        }
        return pairs.prefix { $0.name == "layers" && $0.place != nil }.compactMap(\.place)
    }

    package var layer: JSONPath { JSONPath(places: layerPlaces) }
    package var stepsInLayer: ArraySlice<Step> { steps.dropFirst(2 * layerPlaces.count) }

    package func appending(_ step: Step) -> JSONPath { JSONPath(steps + [step]) }
    package func appending(_ key: String) -> JSONPath { appending(.key(key)) }

    var unknownPlace: Problem { .invalid(json.excerpt, "is not a place in the project") }
}

extension JSON {
    package subscript(at path: JSONPath) -> JSON? { path.steps.reduce(self) { $0?[step: $1] } }

    subscript(step step: JSONPath.Step) -> JSON? {
        switch step {
        case .key(let key): self[key]
        case .place(let place): elements.flatMap { $0.indices.contains(place) ? $0[place] : nil }
        }
    }
}
