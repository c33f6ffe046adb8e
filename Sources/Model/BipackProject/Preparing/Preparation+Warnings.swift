import BipackCore

extension Preparation {
    /// Warns of values that are allowed, but were most likely written in another unit.
    func warnOfUnits(_ layer: Layer, span: Range<Rational>) {
        func warn(_ key: String, _ cause: String, _ advice: String) {
            inspector.warnings.add("\(layer.path).\(key)", cause, advice: advice)
        }
        for (key, lengths) in layer.lengthsThatLookLikeShares where lengths.areFractionsOfAPixel {
            warn(key, "is in pixels, and is less than one", #"write a share as in "50%""#)
        }
        for (key, fade) in [("fadeIn", layer.fadeIn.duration), ("fadeOut", layer.fadeOut.duration)] {
            guard case .seconds(let seconds) = fade, seconds >= 100, seconds > span.length else { continue }
            warn(key, "is in seconds, and is longer than the layer", "half a second is 0.5")
        }
        if case .constant(let volume) = layer.sound?.volume, volume >= 40 {
            warn("volume", "is a factor, so the sound is \(volume.short) times as strong", "half is 0.5")
        }
    }

    func warnOfLostSound(of timing: Timing, span: Range<Rational>) {
        let source = timing.source
        if source.leavesOutTracks, let track = source.facts.sound?.track {
            inspector.warnings.add(
                source.file, "has several sound tracks, and only track \(track) is heard",
                advice: #"give its layer an audioTrack: a number from 0, or "all""#)
        }
        guard let end = source.facts.lateSoundEnd, let pictures = source.facts.picture?.frames.duration,
            timing.timeMap.sourceEnd == pictures, timing.layer.clip?.sourceEnd == nil,
            timing.timeMap.sourceRange(during: 0..<span.length).upperBound >= pictures
        else { return }
        inspector.warnings.add(
            source.file,
            "its sound goes on for \((end - pictures).double.short) s after its last picture, which is left out",
            advice: "to keep it, give its layer a sourceEnd of \(end.double.short)")
    }

    /// A layout's layers often come and go, and its group ends with the last of those that have an end.
    func warnOfEarlyEnd(of timing: Timing, span: Range<Rational>) {
        let layer = timing.layer
        let ending = timing.children.filter { $0.ownEnd != nil }
        guard layer.group?.layout != nil, layer.duration == nil, layer.end == nil, ending.count < timing.children.count,
            let last = ending.max(by: { $0.ownEnd ?? 0 < $1.ownEnd ?? 0 }), ending.allSatisfy({ $0.layer.clip == nil }),
            span.upperBound != groupSpans.last?.inside.upperBound
        else { return }
        inspector.warnings.add(
            layer.path, "ends with \(last.layer.path), and takes its other layers with it",
            advice: #"give it a duration, or "end": "end""#)
    }

    /// For the layers of a group that has a layout.
    func warnOfIdlePositions(in timings: [Timing]) {
        for layer in timings.map(\.layer) where layer.kind != .subtitles {
            guard let position = layer.appearance?.position, position != .asDrawn, position != Appearance().position
            else {
                continue
            }
            inspector.warnings.add(
                layer.path.withoutCopyNumbers + ".position", "does nothing, since the group's layout places the layer",
                advice: "move it with offset")
        }
    }

    /// Neither an adjustment layer nor a light wrap reaches out of its group.
    func warnOfNothingBelow(in timings: [Timing]) {
        guard let lowest = timings.first?.layer, timings[0].depth > 0, lowest.path.hasSuffix("[0]") else { return }
        if case .adjustment = lowest.content {
            inspector.warnings.add(
                lowest.path, "is the lowest layer of its group, and so has nothing to adjust",
                advice: "put it into the same group as the layers that it is for, above them")
        }
        if lowest.appearance?.lightWrap != nil {
            inspector.warnings.add(
                lowest.path + ".lightWrap", "is on the lowest layer of its group, and so has no light from below",
                advice: "put it on the group")
        }
    }

    /// Warns of transitions that cannot look as they were meant to.
    func warnOfTransitions(in timings: [Timing]) {
        for (index, timing) in timings.enumerated() {
            guard let transition = timing.layer.transition else { continue }
            func warn(_ cause: String, _ advice: String) {
                inspector.warnings.add(timing.layer.path + ".transition", cause, advice: advice)
            }
            guard index > 0 else {
                // After a layer that is not enabled, it was written for the times when that one is.
                if !transition.isInherited, timing.layer.path.hasSuffix("[0]") {
                    warn(
                        "is on the first layer, and has nothing to come from", "use fadeIn, or put it on the next layer"
                    )
                }
                continue
            }
            let previous = timings[index - 1]
            if (timing.start ?? 0) + timing.transition > previous.ownEnd ?? 0 {
                warn("follows a gap, so the layer before it ends too soon", "leave out start, or use fadeIn")
            } else if previous.transition > 0, (timing.start ?? 0) < (previous.start ?? 0) + previous.transition {
                warn("begins before that of \(previous.layer.path) has ended", "shorten one of the two")
            }
        }
    }
}

extension Layer {
    /// The lengths that users may write from 0 to 1 by mistake, since `focus` and `anchor` are written so.
    fileprivate var lengthsThatLookLikeShares: KeyValuePairs<String, [Length]> {
        guard let appearance else { return [:] }
        let size = appearance.size?.constant
        let crop = appearance.crop
        let position: [Length] =
            if case .point(.constant(let point)) = appearance.position { [point.x, point.y] } else { [] }
        return [
            "position": position, "size": [size?.width, size?.height].compactMap { $0 },
            "crop": [crop.left, crop.top, crop.right, crop.bottom].compactMap(\.constant),
            "fontSize": [textStyle?.fontSize].compactMap { $0 },
        ]
    }
}

extension [Length] {
    /// Whether they are pixels from 0 to 1, and not all whole.
    fileprivate var areFractionsOfAPixel: Bool {
        let pixels = map { $0.pixels(of: 0) }
        return allSatisfy { $0.pixels(of: 1) == $0.pixels(of: 0) } && pixels.allSatisfy((0...1).contains)
            && pixels.contains { $0 != $0.rounded() }
    }
}
