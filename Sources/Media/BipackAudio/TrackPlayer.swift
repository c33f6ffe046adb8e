import BipackCore
import BipackPlan

/// Plays one track of a mix: opens its file, loops and stretches the sound, and applies the gains.
final class TrackPlayer {
    private static let loudest = Float(MixPlan.Track.loudest)
    /// A changing gain is worked out this many samples apart, and is a straight line in between.
    private static let gainInterval = 64
    /// In seconds. If more than this comes before an exported range, time-stretching starts afresh at the range. That
    /// sounds the same, but the samples differ from those of a whole export.
    private static let longestLead: Rational = 600

    let track: MixPlan.Track
    let order: Int
    let samples: Range<Int>
    private let sampleRate: Int
    private let provider: any SoundProvider
    private let loops: LoopStore
    private let edges: DeclickFades
    private let hasConstantGain: Bool
    private var stream: (any SoundStream)?

    init(_ track: MixPlan.Track, order: Int, sampleRate: Int, provider: any SoundProvider, loops: LoopStore) {
        self.loops = loops
        self.track = track
        self.order = order
        self.sampleRate = sampleRate
        self.provider = provider
        samples =
            (track.span.lowerBound * Rational(sampleRate))
            .rounded..<(track.span.upperBound * Rational(sampleRate)).rounded
        edges = DeclickFades(atStart: track.softensStart, atEnd: track.softensEnd, sampleRate: sampleRate)
        hasConstantGain = track.gains.allSatisfy(\.isConstant)
    }

    /// Its part of a block, at its gain. Blocks must follow one another.
    func samples(in block: Range<Int>) throws -> [StereoSample] {
        var result = [StereoSample](repeating: .zero, count: block.count)
        let shared = samples.clamped(to: block)
        guard !shared.isEmpty, !hasConstantGain || gain(at: 0) > 0 else { return result }
        let stream = try stream ?? open(at: shared.lowerBound)
        self.stream = shared.upperBound < samples.upperBound ? stream : nil

        let interval = hasConstantGain ? Int.max / 2 : Self.gainInterval
        var line = (start: -1, gain: Float(0), slope: Float(0))
        for (position, sample) in zip(shared, try stream.read(shared.count)) {
            if position / interval * interval != line.start {
                let start = position / interval * interval
                let first = gain(at: start)
                line = (start, first, hasConstantGain ? 0 : (gain(at: start + interval) - first) / Float(interval))
            }
            // A damaged or floating-point file can hold any value, and a single NaN would break the limiter.
            guard abs(sample.x) <= Self.loudest, abs(sample.y) <= Self.loudest else { continue }
            let gain = line.gain + line.slope * Float(position - line.start)
            result[position - block.lowerBound] = sample * (gain * edges.gain(at: position, in: samples))
        }
        return result
    }

    private func gain(at position: Int) -> Float { Float(track.gain(at: Rational(position, sampleRate))) }

    private func open(at position: Int) throws -> any SoundStream {
        // Time-stretching depends on all earlier samples, so a range matches a whole export only if those are played
        // too.
        let lead = position - samples.lowerBound
        let speed = track.timeMap.speed
        guard speed != 1, lead > 0, Rational(lead, sampleRate) * max(1, speed) <= Self.longestLead else {
            return try start(at: position)
        }
        let stream = try start(at: samples.lowerBound)
        for done in stride(from: 0, to: lead, by: sampleRate) {
            _ = try stream.read(min(sampleRate, lead - done))
        }
        return stream
    }

    private func start(at position: Int) throws -> any SoundStream {
        // From the project's time and not the track's first sample, so that two halves of one clip meet exactly.
        let timeMap = track.timeMap
        let start = timeMap.sourceTime(at: Rational(position, sampleRate) - track.span.lowerBound)
        let open = { [track, provider, sampleRate] (sourceTime: Rational) in
            try provider.sound(of: track.file, track: track.number, from: sourceTime, sampleRate: sampleRate)
        }
        let looped = try timeMap.loop.map { times in
            LoopedSound(
                try loops.loop(times, of: track, sampleRate: sampleRate, provider: provider),
                softensSeam: track.softensLoopSeam,
                after: start - times.lowerBound, sampleRate: sampleRate, open: open)
        }
        let source = try looped ?? open(start)
        guard timeMap.speed != 1 else { return source }
        // Time-stretching reads ahead, and would bring in what was cut away.
        let count = ((timeMap.sourceTime(at: track.span.length) - start) * Rational(sampleRate)).rounded
        let ended = EndedSound(source, after: count, sampleRate: sampleRate)
        return try provider.stretched(ended, speed: timeMap.speed.double, sampleRate: sampleRate)
    }
}

/// The first samples of a sound, and then silence.
private final class EndedSound: SoundStream {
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

/// Fades that are long enough to take the click out of a cut, and too short to be heard as fades.
struct DeclickFades {
    private let atStart: Bool
    private let atEnd: Bool
    private let length: Float

    init(atStart: Bool, atEnd: Bool, sampleRate: Int) {
        self.atStart = atStart
        self.atEnd = atEnd
        length = 0.003 * Float(sampleRate)
    }

    func gain(at position: Int, in samples: Range<Int>) -> Float {
        let sinceStart = atStart ? Float(position - samples.lowerBound) + 0.5 : length
        let untilEnd = atEnd ? Float(samples.upperBound - position) - 0.5 : length
        return min(sinceStart, untilEnd, length) / length
    }
}
