import BipackCore

/// Keeps rendered pictures and textures that do not change from one frame to the next.
///
/// The cache never changes a frame: what is not in it is made again in the same way.
package final class RenderCache {
    /// At eight bytes a pixel at most, 160 MB.
    private static let mostPixels = 20_000_000

    /// For the pictures that the builder makes itself.
    let pool = BufferPool()
    private var earlier: [AnyHashable: Any] = [:]
    private var current: [AnyHashable: Any] = [:]
    private var pixels = 0

    package init() {}

    package func value<Value>(for key: some Hashable, pixels size: Int, make: () throws -> Value) rethrows -> Value {
        if let known = current[key] as? Value { return known }
        let value = try earlier[key] as? Value ?? make()
        // A single value that is over the limit is still kept, since it costs the most to make again.
        if pixels == 0 || pixels + size <= Self.mostPixels {
            pixels += size
            current[key] = value
        }
        return value
    }

    /// Forgets what the frame did not use.
    package func endFrame() {
        pool.trim()
        earlier = current
        current = [:]
        pixels = 0
    }

    package func forget() {
        earlier = [:]
        current = [:]
        pixels = 0
    }
}
