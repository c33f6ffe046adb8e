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
        for id in layer.duck?.under?.sorted() ?? [] where owners[id] == nil {
            let advice =
                owners.isEmpty
                ? "give a layer that id" : id.advice(choosingFrom: Array(owners.keys.sorted().prefix(100)))
            problems.add(.invalid(layer.path + ".duck.under", "no layer has the id \"\(id)\"", advice: advice))
        }
        let volume = layer.volume == .constant(1) ? [] : [curve(layer.volume, at: layer.path + ".volume", in: span)]
        return SoundSettings(
            gains: outer.gains + volume + schedule.fades(of: layer, in: span), duck: layer.duck ?? outer.duck,
            ids: outer.ids.union([layer.id].compactMap { $0 }))
    }

    func addTrack(of timing: Timing, span: Range<Rational>, _ settings: SoundSettings) {
        guard let sound = timing.source.facts.sound, let range = timing.sourceRange else { return }
        let layer = timing.layer
        let cutsStart = range.lowerBound > max(0, sound.start)
        let cutsEnd = range.upperBound < sound.end
        let loops = layer.loops == true && span.length * layer.speed > range.length
        let length = loops ? span.length : min(span.length, range.length / layer.speed)

        var track = MixPlan.Track(file: timing.source.file, span: span.lowerBound..<span.lowerBound + length)
        track.sourceStart = range.lowerBound
        track.speed = layer.speed
        track.loop = loops ? MixPlan.Loop(length: range.length, softensSeam: cutsStart || cutsEnd) : nil
        track.gains = settings.gains
        track.duck = settings.duck
        track.ids = settings.ids
        track.softensStart = cutsStart
        track.softensEnd = loops || range.lowerBound + length * layer.speed < sound.end
        tracks.append(track)
    }
}

extension MixPlan {
    /// Where one layer takes up a file just as another leaves it, nothing is cut, and so nothing is softened.
    init(joining cut: [Track]) {
        // Stretched sound does not meet sample for sample.
        let plain = cut.filter { $0.speed == 1 && $0.loop == nil }
        let starts = Set(plain.map { Seam($0, at: $0.span.lowerBound) })
        let ends = Set(plain.map { Seam($0, at: $0.span.upperBound) })
        let tracks = cut.map { original in
            guard original.speed == 1, original.loop == nil else { return original }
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
            sourceTime = track.sourceStart + (time - track.span.lowerBound)
        }
    }
}
