/// Finds the power of the steady noise at each frequency, from the quietest stretches of the last few seconds.
struct NoiseFloor {
    /// A stretch is short enough to fit between two words.
    private static let framesInAStretch = 8
    private static let stretchesKept = 48
    /// A band has the median of its bins, so that a held note is not taken for noise.
    private static let binsInABand = 8
    /// The share of the stretches that are taken to hold noise alone.
    private static let quietShare = 0.1
    /// Makes up for that the quietest stretches lie below the noise's mean.
    private static let bias: Float = 1.6

    private var nextFrame: Int
    private var sums: [Float]
    private var soundingFrames = 0
    /// The bands of each stretch. Nil for one with silence in it, which says nothing of the noise.
    private var stretches: [[Float]?] = []
    private var bands: [Float] = []

    init(binCount: Int, firstFrame: Int) {
        sums = Array(repeating: 0, count: binCount)
        nextFrame = firstFrame
    }

    /// 0 while it is not known.
    func power(atBin bin: Int) -> Float { bands.isEmpty ? 0 : bands[min(bin / Self.binsInABand, bands.count - 1)] }

    mutating func add(_ powers: [Float]) {
        for bin in sums.indices {
            sums[bin] += powers[bin]
        }
        soundingFrames += powers.contains { $0 > 0 } ? 1 : 0
        nextFrame += 1
        if nextFrame.isMultiple(of: Self.framesInAStretch) { endStretch() }
    }

    private mutating func endStretch() {
        let medians = (0..<sums.count / Self.binsInABand).map { band in
            sums[(band * Self.binsInABand)...].prefix(Self.binsInABand).sorted()[Self.binsInABand / 2]
                / Float(Self.framesInAStretch)
        }
        stretches = stretches.suffix(Self.stretchesKept - 1) + [soundingFrames == Self.framesInAStretch ? medians : nil]
        sums = sums.map { _ in 0 }
        soundingFrames = 0
        let known = stretches.compactMap { $0 }
        let rank = Int(Double(known.count) * Self.quietShare)
        bands = known.isEmpty ? [] : medians.indices.map { band in Self.bias * known.map { $0[band] }.sorted()[rank] }
    }
}
