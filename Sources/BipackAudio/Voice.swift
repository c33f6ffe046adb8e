import BipackCore
import BipackPlan

/// One track of a mix, in samples.
final class Voice {
    /// Long enough to take the click out of a cut, and too short to be heard as a fade.
    private static let softening = Rational(3, 1000)
    /// Far past any real signal, and small enough that no sum overflows.
    private static let loudest: Float = 1e9

    let order: Int
    let samples: Range<Int>
    private let track: MixPlan.Track
    private let sampleRate: Rational
    private let rampLength: Float
    private var stream: (any SoundStream)?

    init(_ track: MixPlan.Track, order: Int, sampleRate: Int) {
        self.track = track
        self.order = order
        self.sampleRate = Rational(sampleRate)
        samples = (track.span.lowerBound * self.sampleRate).rounded..<(track.span.upperBound * self.sampleRate).rounded
        rampLength = Float((Self.softening * self.sampleRate).double)
    }

    /// Blocks must follow one another.
    func add(to sum: inout [StereoSample], block: Range<Int>, open: Mixer.Opener) throws {
        let shared = samples.clamped(to: block)
        guard !shared.isEmpty else { return }
        // From the project's time and not the track's first sample, so that two halves of one clip meet exactly.
        let sourceTime = track.sourceStart + (Rational(shared.lowerBound) / sampleRate - track.span.lowerBound)
        let stream = try stream ?? open(track.file, sourceTime)
        self.stream = shared.upperBound < samples.upperBound ? stream : nil

        let gain = Float(min(track.gain, Double(Self.loudest)))
        for (position, sample) in zip(shared, try stream.read(shared.count)) {
            // A damaged or floating-point file can hold anything, and one not-a-number would silence the limiter.
            guard abs(sample.x) <= Self.loudest, abs(sample.y) <= Self.loudest else { continue }
            sum[position - block.lowerBound] += sample * (gain * ramp(at: position))
        }
    }

    private func ramp(at position: Int) -> Float {
        let sinceStart = track.softensStart ? Float(position - samples.lowerBound) + 0.5 : rampLength
        let untilEnd = track.softensEnd ? Float(samples.upperBound - position) - 0.5 : rampLength
        return min(sinceStart, untilEnd, rampLength) / rampLength
    }
}
