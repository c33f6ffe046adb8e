import BipackCore
import BipackProject

/// The keys that several requests and operations have.
extension JSON {
    var layer: JSONPath { get throws { try JSONPath(places: Self.placesOfLayer(self["layer"])) } }

    /// In the project's order. A layer that lies inside another of them is left out, since it goes with that.
    var layers: [JSONPath] {
        get throws {
            let all = Set(try list("layers").map(Self.placesOfLayer))
            let outermost = all.filter { places in !places.indices.contains { all.contains(Array(places[..<$0])) } }
            return outermost.sorted { $0.lexicographicallyPrecedes($1) }.map(JSONPath.init(places:))
        }
    }

    func frame(_ key: String = "frame") throws -> Int { try required(key, .whole(0...1 << 30)) }

    /// A number of frames, which may be below 0.
    var frames: Int { get throws { try required("frames", .whole(-1 << 30...1 << 30)) } }

    static func time(ofFrames count: Int) -> JSON { .string("\(count)f") }

    private static func placesOfLayer(_ path: JSON?) throws -> [Int] {
        let places = try JSONPath(path).layerPlaces
        guard !places.isEmpty else { throw Problem.invalid(path?.excerpt, "is not the path of a layer") }
        return places
    }
}
