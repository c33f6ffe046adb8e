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
        switch track.timeMap.speed {
        case .constant(1): try source(after: distance(at: position))
        case .constant(let speed): try stretched(by: speed, from: position)
        case .ramp: try ramped(from: position)
        }
    }

    /// From the project's time and not the track's first sample, so that two halves of one clip meet exactly.
    private func distance(at position: Int) -> Rational {
        track.timeMap.distance(at: Rational(position, sampleRate) - track.span.lowerBound)
    }

    private func stretched(by speed: Rational, from position: Int) throws -> any SoundStream {
        // Time-stretching depends on all earlier samples, so a range matches a whole export only if those are played
        // too.
        let isNear = Rational(position - samples.lowerBound, sampleRate) * max(1, speed) <= Self.longestLead
        let first = isNear ? samples.lowerBound : position
        let stream = try provider.stretched(
            endedSource(after: distance(at: first)), speed: speed.double, sampleRate: sampleRate)
        try stream.skip(position - first, inBlocksOf: sampleRate)
        return stream
    }

    private func ramped(from position: Int) throws -> any SoundStream {
        try RampedSound(track.timeMap, from: position - samples.lowerBound, sampleRate: sampleRate) {
            try endedSource(after: Rational($0, sampleRate))
        }
    }

    /// Time-stretching reads ahead, and would bring in what was cut away.
    private func endedSource(after distance: Rational) throws -> any SoundStream {
        let rest = track.timeMap.distance(at: track.span.length) - distance
        return try EndedSound(
            source(after: distance), after: (rest * Rational(sampleRate)).rounded, sampleRate: sampleRate)
    }

    /// At its own speed, from where the track is when it has played so many of the file's seconds.
    private func source(after distance: Rational) throws -> any SoundStream {
        let timeMap = track.timeMap
        let open = { [track, provider, sampleRate] (time: Rational, range: Range<Rational>) in
            try provider.sound(of: track, from: time, in: range, sampleRate: sampleRate)
        }
        guard let times = timeMap.loop else {
            let start = timeMap.sourceStart
            return try open(start + distance, start..<(timeMap.sourceEnd ?? start))
        }
        let loop = try loops.loop(times, of: track, sampleRate: sampleRate, provider: provider)
        return LoopedSound(loop, softensSeam: track.softensLoopSeam, after: distance, sampleRate: sampleRate) {
            try open($0, loop.times)
        }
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
