import BipackCore
import BipackPlan

/// Plays one track of a mix: opens its file, loops, stretches and filters the sound, and applies the gains.
final class TrackPlayer {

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
    private let fader: Fader
    private var stream: (any SoundStream)?

    init(_ track: MixPlan.Track, order: Int, sampleRate: Int, provider: any SoundProvider, loops: LoopStore) {
        self.loops = loops
        self.track = track
        self.order = order
        self.sampleRate = sampleRate
        self.provider = provider
        samples = track.span.samples(at: sampleRate)
        edges = DeclickFades(atStart: track.softensStart, atEnd: track.softensEnd, sampleRate: sampleRate)
        fader = Fader(gains: track.gains, pans: track.pans, sampleRate: sampleRate)
    }

    /// Its part of a block, at its gain. Blocks must follow one another.
    func samples(in block: Range<Int>) throws -> [StereoSample] {
        var result = [StereoSample](repeating: .zero, count: block.count)
        let shared = samples.clamped(to: block)
        guard !shared.isEmpty, !fader.isMuted else { return result }
        let stream = try stream ?? processed(from: shared.lowerBound)
        self.stream = shared.upperBound < samples.upperBound ? stream : nil

        for (position, (sample, gain)) in zip(shared, zip(try stream.read(shared.count), fader.gains(over: shared))) {
            result[position - block.lowerBound] = sample.orSilence * (gain * edges.gain(at: position, in: samples))
        }
        return result
    }

    /// At its loudness, and with its effects.
    private func processed(from position: Int) throws -> any SoundStream {
        guard track.loudness != nil || !track.effects.isEmpty else { return try open(at: position) }
        let chain = EffectChain(track.effects, sampleRate: sampleRate, provider: provider)
        // Where it goes on from another track, its effects first hear what that one has played.
        let earliest =
            track.playsStraight && !track.softensStart && track.timeMap.sourceStart > 0 ? Int.min : samples.lowerBound
        let first = max(earliest, position - chain.memory)
        let sound = ProcessedSound(try open(at: first), from: first, gain: try loudnessGain(), chain: chain)
        try sound.skip(position - first + chain.latency, inBlocksOf: sampleRate)
        return sound
    }

    private func loudnessGain() throws -> Float {
        guard let wanted = track.loudness,
            let measured = try provider.loudness(of: track.file, tracks: wanted.tracks, times: wanted.times)
        else { return 1 }
        return Float(Double.pow(10, (wanted.target - measured) / 20))
    }

    private func open(at position: Int) throws -> any SoundStream {
        // Time-stretching depends on all earlier samples, so a range matches a whole export only if those are played
        // too.
        let lead = position - samples.lowerBound
        let speed = track.timeMap.speed
        guard speed != 1, lead > 0, Rational(lead, sampleRate) * max(1, speed) <= Self.longestLead else {
            return try start(at: position)
        }
        let stream = try start(at: samples.lowerBound)
        try stream.skip(lead, inBlocksOf: sampleRate)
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
