import BipackCore

/// A colour lookup: a curve for each channel, then a cube, or only one of the two. It never changes.
package final class ColorTable: Hashable, Sendable {
    /// Evenly spaced entries from `low` to `high`. An entry is red, green and blue, and a fourth number for alignment.
    package struct Lattice: Hashable, Sendable {
        /// The entries along one axis; at least two.
        package var size: Int
        package var low: Components
        package var high: Components
        /// In a cube, red changes fastest and blue slowest.
        package var entries: [SIMD4<Float>]

        package init(size: Int, low: Components = .zero, high: Components = .one, entries: [SIMD4<Float>]) {
            self.size = size
            self.low = low
            self.high = high
            self.entries = entries
        }
    }

    package let name: String
    package let curves: Lattice?
    package let cube: Lattice?
    /// Whether some results lie outside 0 to 1, where they are to be held.
    package let leavesRange: Bool

    package init(name: String, curves: Lattice? = nil, cube: Lattice? = nil) {
        precondition(curves.map { $0.size > 1 && $0.entries.count == $0.size } ?? true, "curves of the wrong size")
        precondition(cube.map { $0.size > 1 && $0.entries.count == $0.size * $0.size * $0.size } ?? true, "not a cube")
        self.name = name
        self.curves = curves
        self.cube = cube
        leavesRange = (cube ?? curves)?.entries.contains { $0.min() < 0 || $0.max() > 1 } ?? false
    }

    /// A cube that follows a function.
    package convenience init(name: String, size: Int = 33, _ function: (Components) -> Components) {
        let entries = (0..<size * size * size).map { index in
            let color = Components(Double(index % size), Double(index / size % size), Double(index / size / size))
            return SIMD4(SIMD3<Float>(function(color / Double(size - 1))), 0)
        }
        self.init(name: name, cube: Lattice(size: size, entries: entries))
    }

    package static func == (a: ColorTable, b: ColorTable) -> Bool {
        a === b || (a.name == b.name && a.curves == b.curves && a.cube == b.cube)
    }

    /// The name alone, since plans are hashed every frame.
    package func hash(into hasher: inout Hasher) { hasher.combine(name) }
}
