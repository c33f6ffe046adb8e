/// Bipack's own GLSL functions, which a `Term` calls by name. Each computes what the CPU renderer's kernels do, and the
/// tests compare the two.
enum GLSL {
    /// Every part of this folder, each after those that it calls.
    static let library = [reading, color, transfers, shapes, gridFilters, keying, keyMaps, writing].joined(
        separator: "\n")
}
