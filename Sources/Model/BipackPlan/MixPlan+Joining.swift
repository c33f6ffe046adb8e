import BipackCore

extension MixPlan {
    /// Where a track ends or begins.
    private struct Seam: Hashable {
        let file: String
        let number: Int
        let duck: Duck?
        let loudness: Loudness?
        let effects: [SoundEffect]
        let balance: SIMD2<Double>
        let bus: Int?
        let time: Rational
        let sourceTime: Rational

        init(_ track: Track, at time: Rational) {
            file = track.file
            number = track.number
            duck = track.duck
            loudness = track.loudness
            effects = track.effects
            balance = track.pans.balance(at: time)
            bus = track.bus
            self.time = time
            sourceTime = track.timeMap.sourceTime(at: time - track.span.lowerBound)
        }
    }

    /// Where the gain differs across a seam, the louder side reaches the other's over this stretch of seconds from it.
    /// It ends short of the seam, since the mixer works out gains only at intervals.
    private static let ramp = Rational(1, 500)..<Rational(1, 100)

    /// Makes the plan of these tracks. The halves of a clip that is only split become one track. Where one track
    /// continues another at a different gain, their declick fades are removed, and the step becomes a short ramp.
    package init(joining parts: [Track], buses: [Bus] = []) {
        let merged = MixPlan(tracks: parts, buses: buses).mergingParts
        let cut = merged.tracks
        let plain = cut.filter(\.playsStraight)
        let gains = { (edge: (Range<Rational>) -> Rational) in
            Dictionary(plain.map { (Seam($0, at: edge($0.span)), $0.gain(at: edge($0.span))) }, uniquingKeysWith: +)
        }
        let before = gains(\.upperBound)
        let after = gains(\.lowerBound)
        let tracks = cut.map { original in
            guard original.playsStraight else { return original }
            var track = original
            let start = Seam(track, at: track.span.lowerBound)
            let end = Seam(track, at: track.span.upperBound)
            if let other = before[start], let own = after[start] {
                track.softensStart = false
                track.gains += Self.ramp(to: other / own, at: start.time, direction: 1)
            }
            if let other = after[end], let own = before[end] {
                track.softensEnd = false
                track.gains += Self.ramp(to: other / own, at: end.time, direction: -1)
            }
            return track
        }
        self.init(tracks: tracks, buses: merged.buses)
    }

    /// A factor that is `share` at a seam, and 1 a little way into the track. None if the share is not below 1.
    private static func ramp(to share: Double, at seam: Rational, direction: Rational) -> [Curve<Double>] {
        guard share < 1 - 1e-6 else { return [] }
        let keyframes = [
            Curve.Keyframe(seam + direction * ramp.lowerBound, share),
            Curve.Keyframe(seam + direction * ramp.upperBound, 1),
        ]
        return [Curve(keyframes.sorted { $0.time < $1.time })]
    }
}

extension MixPlan.Track {
    /// Whether it is not stretched, looped or reversed, so that it can meet another track sample for sample.
    package var playsStraight: Bool { timeMap.speed == .constant(1) && !timeMap.loops && !timeMap.isReversed }
}
