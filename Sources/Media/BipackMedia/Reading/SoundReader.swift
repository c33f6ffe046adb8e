import BipackCore

extension MediaFile {
    /// One of the file's sound tracks from one of its times onwards, as stereo at `sampleRate`.
    ///
    /// - Parameter number: Nil is the default track.
    package func sound(track number: Int? = nil, from time: Rational, sampleRate: Int, warnings: Warnings) throws
        -> any SoundStream
    {
        guard let (track, facts) = (number ?? facts.sound?.track).flatMap(soundTrack) else {
            throw Problem.invalid(path, "has no sound")
        }
        let first = ((time - facts.start) * Rational(sampleRate)).rounded.clamped(to: -(1 << 50)...1 << 50)
        let open = { try SoundDecoder(path, track: track, from: $0, warnings: warnings) }
        guard sampleRate != track.sampleRate else { return try open(first) }
        return try RateConverter(from: track.sampleRate, to: sampleRate, firstSample: first, open: open)
    }
}

/// A sound at another rate.
private final class RateConverter: SoundStream {
    /// More than the resampler's filter reaches, in samples of the lower rate.
    private static let warmUp = 256
    private static let blockLength = 2048

    private let source: any SoundStream
    private let resampler: Resampler
    private var ready: [StereoSample] = []

    /// - Parameter open: Opens the source at one of its own samples.
    init(from sourceRate: Int, to rate: Int, firstSample: Int, open: (Int) throws -> any SoundStream) throws {
        // Beginning where the two rates' samples coincide gives the same samples wherever reading begins.
        let cycle = Rational(rate, sourceRate)
        let cycles = Rational(firstSample - Self.warmUp * cycle.ceiling, cycle.numerator).floor
        source = try open((Rational(cycles) * Rational(cycle.denominator)).floor)
        resampler = try Resampler(from: Resampler.SoundFormat(rate: sourceRate), to: Resampler.SoundFormat(rate: rate))
        _ = try read(firstSample - cycles * cycle.numerator)
    }

    func read(_ count: Int) throws -> [StereoSample] {
        while ready.count < count {
            ready += try resampler.stereo(from: source.read(Self.blockLength))
        }
        defer { ready.removeFirst(count) }
        return Array(ready.prefix(count))
    }
}
