import BipackCore
import BipackPlan

extension MixPlan {
    /// The sound of every layer that has any.
    init(_ layers: [(timing: Schedule.Timing, span: Range<Rational>)]) {
        var tracks = layers.compactMap { Track($0.timing, span: $0.span) }
        // Where one layer takes up a file just as another leaves it, nothing is cut.
        let starts = Set(tracks.map { Seam($0, at: $0.span.lowerBound) })
        let ends = Set(tracks.map { Seam($0, at: $0.span.upperBound) })
        for (index, track) in tracks.enumerated() {
            tracks[index].softensStart = track.softensStart && !ends.contains(Seam(track, at: track.span.lowerBound))
            tracks[index].softensEnd = track.softensEnd && !starts.contains(Seam(track, at: track.span.upperBound))
        }
        self.init(tracks: tracks)
    }

    private struct Seam: Hashable {
        let file: String
        let time: Rational
        let sourceTime: Rational

        init(_ track: Track, at time: Rational) {
            file = track.file
            self.time = time
            sourceTime = track.sourceStart + (time - track.span.lowerBound)
        }
    }
}

extension MixPlan.Track {
    fileprivate init?(_ timing: Schedule.Timing, span: Range<Rational>) {
        guard let sound = timing.source.facts.sound, let range = timing.sourceRange else { return nil }
        let sourceEnd = min(range.upperBound, range.lowerBound + span.length)
        self.init(
            file: timing.source.file, span: span.lowerBound..<span.lowerBound + (sourceEnd - range.lowerBound),
            sourceStart: range.lowerBound, gain: timing.source.layer.volume,
            softensStart: range.lowerBound > max(0, sound.start), softensEnd: sourceEnd < sound.end)
    }
}
