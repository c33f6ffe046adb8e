import BipackCore

extension MediaFile {
    /// In samples. No encoder adds more at either end.
    private static let longestPadding = 3072
    /// In seconds. A shorter file is decoded from its start, so that its samples are counted exactly.
    private static let longestCounted: Rational = 120

    /// What to repeat for a loop over some times of a track. For the whole of a sound file, that is the recording to the
    /// sample, without the silence that an encoder has put around it.
    package func loop(_ times: Range<Rational>, track number: Int, sampleRate: Int, warnings: Warnings) throws
        -> SoundLoop
    {
        guard let (track, facts) = soundTrack(number) else { throw Problem.invalid(path, "has no sound") }
        let isExact = !track.isLossy && track.sampleRate == sampleRate
        guard pictureTrack == nil, times == facts.start..<facts.end else {
            return SoundLoop(times: times, isExact: isExact)
        }
        let open = { try SoundDecoder(path, track: track, from: $0, warnings: warnings) }
        let stated = (track.duration * Rational(track.sampleRate)).rounded
        let counted =
            track.hasExactDuration
            ? 0 : try open(track.duration > Self.longestCounted ? stated - track.sampleRate : 0).readToEnd()
        var samples = 0..<(counted > 0 ? counted : stated)
        if !track.isGapless, samples.count > 4 * Self.longestPadding {
            let reach = 2 * Self.longestPadding
            let lead = Self.padding(before: try open(0).read(reach))
            let tail = Self.padding(before: try open(samples.upperBound - reach).read(reach).reversed())
            samples = samples.dropFirst(lead).dropLast(tail)
        }
        let time = { facts.start + Rational($0, track.sampleRate) }
        return SoundLoop(times: time(samples.lowerBound)..<time(samples.upperBound), isExact: isExact)
    }

    /// The number of quiet samples before a sound sets in. It is 0 if they last longer than padding can, since the
    /// recording then has silence of its own.
    private static func padding(before samples: [StereoSample]) -> Int {
        let levels = samples.map { max(abs($0.x), abs($0.y)) }
        // A codec lets a little of a sudden sound leak into the time before it.
        let threshold = (levels.max() ?? 0) / 8
        guard var start = levels.firstIndex(where: { $0 > threshold }), start <= longestPadding else { return 0 }
        // The wave began where it last left zero.
        while start > 0, levels[start - 1] < levels[start], samples[start - 1].sum() * samples[start].sum() > 0 {
            start -= 1
        }
        return start
    }
}
