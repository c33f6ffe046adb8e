import BipackCore

/// Finds where one stretch of sound is most like another, by normalised cross-correlation.
enum WaveMatch {
    /// The first search looks at sums of this many samples.
    private static let coarseness = 4

    /// Where `wanted` begins in `candidates`, which are longer. In silence it is the middle.
    static func bestOffset(of wanted: [StereoSample], in candidates: [StereoSample]) -> Int {
        let last = candidates.count - wanted.count
        let rough = coarseness * best(of: summed(wanted), in: summed(candidates), among: 0...last / coarseness)
        return best(of: wanted, in: candidates, among: max(0, rough - coarseness)...min(last, rough + coarseness))
    }

    private static func summed(_ samples: [StereoSample]) -> [StereoSample] {
        (0..<samples.count / coarseness).map { samples[coarseness * $0..<coarseness * ($0 + 1)].reduce(.zero, +) }
    }

    private static func best(of wanted: [StereoSample], in candidates: [StereoSample], among offsets: ClosedRange<Int>)
        -> Int
    {
        var best = (offset: (offsets.lowerBound + offsets.upperBound) / 2, likeness: Float(0))
        for offset in offsets {
            var product = StereoSample.zero
            var energy = StereoSample.zero
            for index in wanted.indices {
                let sample = candidates[offset + index]
                product += sample * wanted[index]
                energy += sample * sample
            }
            let likeness = product.sum() / (energy.sum() + 1e-12).squareRoot()
            if likeness > best.likeness {
                best = (offset, likeness)
            }
        }
        return best.offset
    }
}
