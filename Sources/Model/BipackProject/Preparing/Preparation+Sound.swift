import BipackCore
import BipackPlan

/// What a layer and the groups around it do to its sound.
struct SoundSettings {
    var gains: [Curve<Double>] = []
    var duck: MixPlan.Duck?
    var ids: Set<String> = []

    /// - Parameters:
    ///   - first: Where the layer overlaps the one before it in a sequence; empty if it does not.
    ///   - last: Where the next one overlaps it.
    mutating func crossFade(in first: Range<Rational>, out last: Range<Rational>?) {
        gains += first.isEmpty ? [] : [Curve(from: 0, to: 1, over: first)]
        gains += last.map { $0.isEmpty ? [] : [Curve(from: 1, to: 0, over: $0)] } ?? []
    }
}

extension Preparation {
    func soundSettings(of layer: Layer, span: Range<Rational>, within outer: SoundSettings) -> SoundSettings {
        let sound = layer.sound ?? Layer.Sound()
        for id in sound.duck?.under?.sorted() ?? [] where layerPathsByID[id] == nil {
            let advice =
                layerPathsByID.isEmpty
                ? "give a layer that id" : id.advice(choosingFrom: Array(layerPathsByID.keys.sorted().prefix(100)))
            problems.add(.invalid(layer.path + ".duck.under", "no layer has the id \"\(id)\"", advice: advice))
        }
        let volume = sound.volume == .constant(1) ? [] : [curve(sound.volume, at: layer.path + ".volume", in: span)]
        return SoundSettings(
            gains: outer.gains + volume + schedule.fades(of: layer, in: span), duck: sound.duck ?? outer.duck,
            ids: outer.ids.union([layer.id].compactMap { $0 }))
    }

    func addTrack(of timing: Timing, span: Range<Rational>, _ settings: SoundSettings) {
        var timeMap = timing.timeMap
        guard timing.layer.clip != nil, let sound = timing.source.facts.sound, let pass = timeMap.passDuration else {
            return
        }
        timeMap.loops = timeMap.loops && span.length > pass
        let length = timeMap.loops ? span.length : min(span.length, pass)
        let cutsStart = timeMap.sourceStart > max(0, sound.start)
        let cutsEnd = timeMap.sourceTime(at: min(length, pass)) < sound.end
        var track = MixPlan.Track(file: timing.source.file, span: span.lowerBound..<span.lowerBound + length)
        track.timeMap = timeMap
        track.gains = settings.gains
        track.duck = settings.duck
        track.ids = settings.ids
        track.softensStart = cutsStart
        track.softensEnd = timeMap.loops || cutsEnd
        track.softensLoopSeam = timeMap.loops && (cutsStart || cutsEnd)
        tracks.append(track)
    }
}

extension MixPlan {
    /// Makes the plan of these tracks. Where one track continues another in the same file without a gap, as the halves
    /// of a split clip do, their declick fades are removed.
    init(joining cut: [Track]) {
        let plain = cut.filter(\.playsStraight)
        let starts = Set(plain.map { Seam($0, at: $0.span.lowerBound) })
        let ends = Set(plain.map { Seam($0, at: $0.span.upperBound) })
        let tracks = cut.map { original in
            guard original.playsStraight else { return original }
            var track = original
            track.softensStart = track.softensStart && !ends.contains(Seam(track, at: track.span.lowerBound))
            track.softensEnd = track.softensEnd && !starts.contains(Seam(track, at: track.span.upperBound))
            return track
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
            sourceTime = track.timeMap.sourceTime(at: time - track.span.lowerBound)
        }
    }
}

extension MixPlan.Track {
    /// Whether it is neither stretched nor looped, so that it can meet another track sample for sample.
    fileprivate var playsStraight: Bool { timeMap.speed == 1 && !timeMap.loops }
}
