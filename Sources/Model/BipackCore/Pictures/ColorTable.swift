/// A colour lookup: a curve for each channel, then a cube, or only one of the two. It never changes.
package final class ColorTable: Hashable, Encodable, Sendable {
    /// Evenly spaced entries from `low` to `high`. An entry is red, green and blue, and a fourth number for alignment.
    package struct Lattice: Hashable, Encodable, Sendable {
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

        fileprivate func steepness(axes: Int) -> Double {
            var largest = SIMD4<Float>.zero
            for step in [1, size, size * size].prefix(axes) {
                for start in stride(from: 0, to: entries.count, by: step * size) {
                    for index in start..<start + step * (size - 1) {
                        largest = pointwiseMax(largest, (entries[index + step] - entries[index]).magnitudes)
                    }
                }
            }
            return Double(largest.max()) * Double(size - 1) / (high - low).min()
        }

        /// The colours that a cube from 0 to 1 has entries for, in their order.
        package static func points(size: Int) -> [Components] {
            (0..<size * size * size).map {
                Components(Double($0 % size), Double($0 / size % size), Double($0 / size / size)) / Double(size - 1)
            }
        }
    }

    /// The entries of curves that are made for one frame.
    package static let animatedCurveSize = 129

    package let name: String
    package let curves: Lattice?
    package let cube: Lattice?
    /// Whether some results lie outside 0 to 1, and so must be clamped.
    package let leavesRange: Bool
    /// The most that a result changes for each unit of change in one channel.
    package let steepness: Double
    /// Whether the results are linear light, which has yet to be encoded as sRGB. A change of gamut is nearly linear in
    /// light, so a coarse cube is accurate for it even at the gamut's edge.
    package let outputsLinearLight: Bool

    package init(name: String, curves: Lattice? = nil, cube: Lattice? = nil, outputsLinearLight: Bool = false) {
        precondition(curves.map { $0.size > 1 && $0.entries.count == $0.size } ?? true, "curves of the wrong size")
        precondition(cube.map { $0.size > 1 && $0.entries.count == $0.size * $0.size * $0.size } ?? true, "not a cube")
        self.name = name
        self.curves = curves
        self.cube = cube
        self.outputsLinearLight = outputsLinearLight
        leavesRange = (cube ?? curves)?.entries.contains { $0.min() < 0 || $0.max() > 1 } ?? false
        steepness = (curves?.steepness(axes: 1) ?? 1) * (cube?.steepness(axes: 3) ?? 1)
    }

    /// A cube that follows a function.
    package convenience init(
        name: String, size: Int = 33, outputsLinearLight: Bool = false, _ function: (Components) -> Components
    ) {
        let entries = Lattice.points(size: size).map { SIMD4(SIMD3<Float>(function($0)), 0) }
        self.init(name: name, cube: Lattice(size: size, entries: entries), outputsLinearLight: outputsLinearLight)
    }

    /// A curve for each channel that follows a function of greys.
    package convenience init(name: String, curveSize size: Int, _ function: (Double) -> Components) {
        let entries = (0..<size).map { SIMD4(SIMD3<Float>(function(Double($0) / Double(size - 1))), 0) }
        self.init(name: name, curves: Lattice(size: size, entries: entries))
    }

    package static func == (a: ColorTable, b: ColorTable) -> Bool {
        a === b
            || (a.name == b.name && a.outputsLinearLight == b.outputsLinearLight && a.curves == b.curves
                && a.cube == b.cube)
    }

    /// The name alone, since plans are hashed every frame.
    package func hash(into hasher: inout Hasher) { hasher.combine(name) }
}
