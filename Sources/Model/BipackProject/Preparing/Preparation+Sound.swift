import BipackCore
import BipackPlan

/// What a layer and the groups around it do to its sound.
struct SoundSettings {
    var gains: [Curve<Double>] = []
    var pans: [Curve<Double>] = []
    var duck: MixPlan.Duck?
    var bus: Int?
    var ids: Set<String> = []

    /// - Parameters:
    ///   - first: The transition from the layer before it in a sequence.
    ///   - last: That to the next one.
    mutating func crossFade(in first: Range<Rational>?, out last: Range<Rational>?) {
        gains += first.map { [Curve(from: 0, to: 1, over: $0)] } ?? []
        gains += last.map { [Curve(from: 1, to: 0, over: $0)] } ?? []
    }
}

extension Preparation {
    func soundSettings(of layer: Layer, spans: LayerSpans, within outer: SoundSettings) -> SoundSettings {
        let span = spans.own
        let sound = layer.sound ?? Layer.Sound()
        for id in sound.duck?.under?.sorted() ?? [] {
            _ = ids.problem(ifUnknown: id, at: layer.path + ".duck.under").map { problems.add($0) }
        }
        let volume = sound.volume == .constant(1) ? [] : [curve(sound.volume, at: layer.path + ".volume", in: span)]
        let pan = sound.pan == .constant(0) ? [] : [curve(sound.pan, at: layer.path + ".pan", in: span)]
        return SoundSettings(
            gains: outer.gains + volume + schedule.fades(of: layer, in: spans.span), pans: outer.pans + pan,
            duck: sound.duck ?? outer.duck,
            bus: outer.bus, ids: outer.ids.union([layer.id].compactMap { $0 }))
    }

    /// The settings for the layers of a group, or for a clip's several tracks. If it has effects it gets a bus, which
    /// sums them and takes over its gains.
    func soundSettings(inside layer: Layer, spans: LayerSpans, _ own: SoundSettings) -> SoundSettings {
        guard let effects = layer.sound?.effects, !effects.isEmpty else { return own }
        // A layer's own duck replaces the group's, which must then be applied to each of the others by itself.
        let ducksAsOne = !layer.children.contains(where: \.hasDuck)
        var bus = MixPlan.Bus(span: spans.shown, effects: effects)
        bus.whole = spans.own
        bus.gains = own.gains
        bus.pans = own.pans
        bus.duck = ducksAsOne ? own.duck : nil
        bus.bus = own.bus
        buses.append(bus)
        return SoundSettings(duck: ducksAsOne ? nil : own.duck, bus: buses.count - 1, ids: own.ids)
    }

    func addTracks(of timing: Timing, spans: LayerSpans, _ settings: SoundSettings) {
        guard timing.layer.clip != nil, !timing.timeMap.isFrozen, !spans.isCutAway else { return }
        let sounds = timing.source.facts.sounds
        let isSum = sounds.count > 1
        let inside = isSum ? soundSettings(inside: timing.layer, spans: spans, settings) : settings
        let effects = isSum ? [] : timing.layer.sound?.effects ?? []
        for sound in sounds {
            addTrack(sound, of: timing, spans: spans, effects: effects, inside)
        }
        if !spans.shown.isEmpty, !settings.gains.contains(where: \.isAlwaysZero) {
            warnOfLostSound(of: timing, span: spans.span)
        }
    }

    private func addTrack(
        _ sound: SoundFacts, of timing: Timing, spans: LayerSpans, effects: [SoundEffect], _ settings: SoundSettings
    ) {
        let span = spans.shown
        var timeMap = timing.timeMap(shownIn: spans)
        let pass = timeMap.passDuration ?? span.length
        timeMap.loops = timeMap.loops && span.length > pass
        let length = timeMap.loops ? span.length : min(span.length, pass)
        let played = timeMap.sourceRange(during: 0..<span.length)
        let cuts = [played.lowerBound > max(0, sound.start), played.upperBound < sound.end]
        let cutsStart = cuts[timeMap.isReversed ? 1 : 0]
        let cutsEnd = cuts[timeMap.isReversed ? 0 : 1]
        var track = MixPlan.Track(file: timing.source.file, span: span.lowerBound..<span.lowerBound + length)
        track.number = sound.track
        track.timeMap = timeMap
        track.loudness = timing.layer.clip?.loudness.map { target in
            let whole = timing.timeMap.sourceRange(during: spans.own.shifted(by: -spans.span.lowerBound))
            return MixPlan.Loudness(target: target, tracks: timing.source.facts.sounds.map(\.track), times: whole)
        }
        track.effects = effects
        track.gains = settings.gains
        track.pans = settings.pans
        track.bus = settings.bus
        track.duck = settings.duck
        track.ids = settings.ids
        track.softensStart = cutsStart || timeMap.skipped > 0
        track.softensEnd = timeMap.loops || cutsEnd
        track.softensLoopSeam = timeMap.loops && (cutsStart || cutsEnd)
        tracks.append(track)
    }
}

extension Layer {
    /// Whether it or any layer in it has a duck.
    fileprivate var hasDuck: Bool { isEnabled && (sound?.duck != nil || children.contains(where: \.hasDuck)) }
}
