import BipackCore

/// One round of a loop, ready to be repeated.
final class Loop {
    /// The samples on each side of the seam that a codec's or a resampler's ringing reaches.
    private static let seamReach = 12
    /// The samples beyond those, which show how rough the sound itself is.
    private static let contextLength = 64

    let times: Range<Rational>
    /// In samples, and seldom a whole number of them.
    let length: Rational
    /// Nil if it is too long to keep, so that its file is opened again for each round.
    let samples: [StereoSample]?
    /// What is played across the seam in place of the file's samples; empty if those meet smoothly.
    private var bridge: [StereoSample] = []

    /// - Parameter open: Opens the file at one of its times.
    init(_ loop: SoundLoop, isKept: Bool, sampleRate: Int, open: (Rational) throws -> any SoundStream) throws {
        times = loop.times
        length = max(1, loop.times.length * Rational(sampleRate))
        // A round may be a sample longer than the loop, by rounding.
        samples = isKept ? try open(times.lowerBound).read(length.ceiling + 2) : nil
        let reach = Self.seamReach + Self.contextLength
        guard !loop.isExact, length > Rational(2 * reach) else { return }
        let end =
            try samples.map { Array($0[..<length.rounded].suffix(reach)) }
            ?? open(times.upperBound - Rational(reach, sampleRate)).read(reach)
        let start = try samples.map { Array($0.prefix(reach)) } ?? open(times.lowerBound).read(reach)
        let seam = Array((end + start).dropFirst(Self.contextLength - 2).dropLast(Self.contextLength - 2))
        // A bright sound is rough everywhere, and a smooth bridge would be a hole in it.
        let usual = max(
            Self.roughness(of: end.dropLast(Self.seamReach)), Self.roughness(of: Array(start.dropFirst(Self.seamReach)))
        )
        bridge = Self.roughness(of: seam) > 2 * usual ? Self.bridge(across: seam) : []
    }

    /// The sample to play at a position in a round, where the file has `sample`.
    func bridged(_ sample: StereoSample, at position: Int, in round: Range<Int>) -> StereoSample {
        guard !bridge.isEmpty else { return sample }
        if position - round.lowerBound < Self.seamReach { return bridge[Self.seamReach + position - round.lowerBound] }
        return round.upperBound - position > Self.seamReach
            ? sample : bridge[Self.seamReach - (round.upperBound - position)]
    }

    /// A cubic that goes on from the two samples at each end, if that is far smoother than the samples between them.
    private static func bridge(across samples: [StereoSample]) -> [StereoSample] {
        let first = samples[1]
        let last = samples[samples.count - 2]
        let steps = Float(samples.count - 3)
        let slopes = (first: (first - samples[0]) * steps, last: (samples[samples.count - 1] - last) * steps)
        let curve = (1...2 * seamReach).map { step -> StereoSample in
            let share = Float(step) / steps
            let rest = 1 - share
            let fromFirst: StereoSample = (1 + 2 * share) * first + share * slopes.first
            let fromLast: StereoSample = (1 + 2 * rest) * last - rest * slopes.last
            return rest * rest * fromFirst + share * share * fromLast
        }
        return 2 * roughness(of: [first] + curve + [last]) < roughness(of: samples) ? curve : []
    }

    /// The sharpest bend.
    private static func roughness(of samples: [StereoSample]) -> Float {
        samples.indices.dropFirst(2).reduce(0) { sharpest, index in
            let bend: StereoSample = samples[index] - 2 * samples[index - 1] + samples[index - 2]
            return max(sharpest, abs(bend.x), abs(bend.y))
        }
    }
}
