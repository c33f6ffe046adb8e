import BipackCore

/// Decides how far ducked tracks are lowered, from the level of the other tracks in each block of 10 ms.
struct Ducker {
    /// −40 dBFS, as a mean square.
    private static let threshold: Float = 1e-4
    /// In blocks. The hold bridges the gaps between words, so that music does not pump.
    private static let attack = 15
    private static let hold = 25
    private static let release = 30
    private static let maxDepth = attack * release
    /// Its state depends on at most this many earlier blocks.
    static let memory = 100

    private var blocksToHold = 0
    /// At the start and at the end of the latest block, from 0 to `maxDepth`.
    private var depth = (before: 0, after: 0)

    var isAtRest: Bool { blocksToHold == 0 && depth == (0, 0) }

    mutating func update(with block: [StereoSample]) {
        let power = block.reduce(StereoSample.zero) { $0 + $1 * $1 }.max() / Float(block.count)
        blocksToHold = power > Self.threshold ? Self.hold : max(0, blocksToHold - 1)
        let step = blocksToHold > 0 ? Self.maxDepth / Self.attack : -Self.maxDepth / Self.release
        depth = (depth.after, (depth.after + step).clamped(to: 0...Self.maxDepth))
    }

    /// The latest block of a track whose gain is `gain` when it is all the way down.
    func lowered(_ block: [StereoSample], to gain: Float) -> [StereoSample] {
        let slope = Float(depth.after - depth.before) / Float(block.count)
        return block.enumerated().map {
            $1 * (1 + (gain - 1) * (Float(depth.before) + slope * Float($0)) / Float(Self.maxDepth))
        }
    }
}
