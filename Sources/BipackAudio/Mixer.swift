import BipackCore
import BipackPlan

/// Plays a mix plan: sums its tracks, each at its own gain, and limits the sum where it would clip.
package final class Mixer: SoundStream {
    /// Opens a file's sound at a time of that file, converted to the mixer's rate.
    package typealias Opener = (_ file: String, _ from: Rational) throws -> any SoundStream

    private let isMono: Bool
    private let open: Opener
    /// The tracks that have not begun, with the earliest last. A file is open only while it plays.
    private var waiting: [Voice]
    private var playing: [Voice] = []
    private var limiter: Limiter
    /// The next sample to sum, which is ahead of the next to deliver.
    private var position: Int
    private var unwanted: Int

    /// - Parameters:
    ///   - isMono: Whether both channels get the mean of left and right.
    ///   - firstSample: Where reading begins. The samples are the same as those of the whole.
    package init(_ plan: MixPlan, sampleRate: Int, isMono: Bool = false, firstSample: Int = 0, open: @escaping Opener) {
        self.isMono = isMono
        self.open = open
        limiter = Limiter(sampleRate: sampleRate)
        position = max(0, firstSample - limiter.memory)
        unwanted = firstSample - position + limiter.delay
        waiting = plan.tracks.filter { $0.gain > 0 }.enumerated()
            .map { Voice($1, order: $0, sampleRate: sampleRate) }
            .sorted { $0.samples.lowerBound > $1.samples.lowerBound }
    }

    package func read(_ count: Int) throws -> [StereoSample] {
        var samples = try sum(count + unwanted)
        if isMono {
            samples = samples.map { StereoSample(repeating: $0.sum() / 2) }
        }
        limiter.process(&samples)
        samples.removeFirst(unwanted)
        unwanted = 0
        return samples
    }

    private func sum(_ count: Int) throws -> [StereoSample] {
        let block = position..<position + count
        position = block.upperBound
        while let next = waiting.last, next.samples.lowerBound < block.upperBound {
            // Floating-point sums depend on their order, so it must not depend on where reading began.
            playing.insert(waiting.removeLast(), at: playing.countOfLeading { $0.order < next.order })
        }
        var sum = [StereoSample](repeating: .zero, count: count)
        for voice in playing {
            try voice.add(to: &sum, block: block, open: open)
        }
        playing.removeAll { $0.samples.upperBound <= block.upperBound }
        return sum
    }
}
