import BipackCore
import BipackPlan

/// The first samples of a sound, and then silence.
final class EndedSound: SoundStream {
    private let source: any SoundStream
    private let samples: Range<Int>
    private let edges: DeclickFades
    private var position = 0

    init(_ source: any SoundStream, after count: Int, sampleRate: Int) {
        self.source = source
        samples = 0..<max(0, count)
        edges = DeclickFades(atStart: false, atEnd: true, sampleRate: sampleRate)
    }

    func read(_ count: Int) throws -> [StereoSample] {
        let kept = (position..<position + count).clamped(to: samples)
        position += count
        let heard = zip(kept, try source.read(kept.count)).map { $1 * edges.gain(at: $0, in: samples) }
        return heard + repeatElement(.zero, count: count - kept.count)
    }
}

/// A sound at a gain, and through effects. It lags by their latency.
final class ProcessedSound: SoundStream {
    private let source: any SoundStream
    private let gain: Float
    private let chain: EffectChain
    private var position: Int

    init(_ source: any SoundStream, from position: Int, gain: Float, chain: EffectChain) {
        self.source = source
        self.position = position
        self.gain = gain
        self.chain = chain
    }

    func read(_ count: Int) throws -> [StereoSample] {
        defer { position += count }
        return try chain.process(source.read(count).map { $0.orSilence * gain }, at: position)
    }
}

extension SoundStream {
    func skip(_ count: Int, inBlocksOf length: Int) throws {
        for done in stride(from: 0, to: count, by: length) {
            _ = try read(min(length, count - done))
        }
    }
}

extension StereoSample {
    /// A damaged or floating-point file can hold any value, and a single NaN would break a filter or the limiter.
    var orSilence: StereoSample {
        abs(x) <= Float(MixPlan.Track.loudest) && abs(y) <= Float(MixPlan.Track.loudest) ? self : .zero
    }
}

package final class SummedSound: SoundStream {
    private let sounds: [any SoundStream]

    package init(_ sounds: [any SoundStream]) {
        self.sounds = sounds
    }

    package func read(_ count: Int) throws -> [StereoSample] {
        try sounds.reduce(Array(repeating: .zero, count: count)) {
            zip($0, try $1.read(count)).map { $0 + $1.orSilence }
        }
    }
}
