import BipackCore
import BipackEffects
import BipackPlan

extension Preparation {
    /// Prepares the layers of one canvas, and notes their sound.
    func group(of timings: [Timing], in parent: Range<Rational>, canvas: Size, sound: SoundSettings) -> PreparedGroup {
        groupSpans.append(parent)
        defer { groupSpans.removeLast() }
        let spans = timings.map { schedule.span(of: $0, in: groupSpans) }
        let overlaps = zip(timings, spans).map { $1.lowerBound..<$1.lowerBound + $0.transition }
        warnOfTransitions(in: timings)
        let layers = timings.indices.compactMap { index -> PreparedLayer? in
            var sound = soundSettings(of: timings[index].layer, span: spans[index], within: sound)
            sound.crossFade(in: overlaps[index], out: overlaps.dropFirst(index + 1).first)
            warnOfUnits(timings[index].layer, span: spans[index])
            addTracks(of: timings[index], span: spans[index], sound)
            overview.add(timings[index], span: spans[index])
            guard var layer = layer(timings[index], span: spans[index], canvas: canvas, sound: sound) else {
                return nil
            }
            layer.transition = transition(of: timings[index].source, span: overlaps[index])
            return layer
        }
        return PreparedGroup(canvas: canvas, layers: layers)
    }

    /// A value of a layer over time. A problem in it is noted under the key.
    func curve<Value: JSONWritable & Interpolable>(
        _ animated: Animated<Value>, at path: @autoclosure () -> String, in span: Range<Rational>
    ) -> Curve<Value> {
        if case .constant(let value) = animated { return Curve(constant: value) }
        guard let curve = attempt({ try schedule.curve(animated, at: path(), in: span) }) else {
            return Curve(constant: animated.values[0])
        }
        overview.animations.append(TimelineOverview.Animation(curve, path: path()))
        return curve
    }

    private func layer(_ timing: Timing, span: Range<Rational>, canvas: Size, sound: SoundSettings) -> PreparedLayer? {
        let layer = timing.layer
        guard let appearance = layer.appearance,
            let content = content(of: timing, span: span, canvas: canvas, sound: sound)
        else { return nil }
        func curve<Value: JSONWritable & Interpolable>(_ animated: Animated<Value>, _ key: String) -> Curve<Value> {
            self.curve(animated, at: "\(layer.path).\(key)", in: span)
        }
        let position: Curve<LengthPair>? =
            if case .point(let point) = appearance.position { curve(point, "position") } else { nil }
        let framing = Framing(
            layer: layer, appearance: appearance, canvas: canvas, zoom: curve(appearance.zoom, "zoom"),
            focus: curve(appearance.focus, "focus"),
            cornerRadius: curve(appearance.cornerRadius, "cornerRadius"), scale: curve(appearance.scale, "scale"),
            rotation: curve(appearance.rotation, "rotation"), position: position,
            offset: curve(appearance.offset, "offset"))
        if let natural = content.constantSize, appearance.crop.shares(of: natural).isEmpty {
            let cause = "leaves nothing of a picture of \(natural.x.short)×\(natural.y.short)"
            problems.add(.invalid(layer.path + ".crop", cause, advice: "its values are the amounts that are cut off"))
        }
        return PreparedLayer(
            span: span, frames: schedule.frames(in: span), content: content,
            clock: SourceClock(layerStart: span.lowerBound, timeMap: timing.timeMap, rate: schedule.outputRate),
            matte: timing.source.matte, framing: framing,
            effects: appearance.effects.compactMap { effect($0, on: timing.source, span: span) },
            opacities: [curve(appearance.opacity, "opacity")] + schedule.fades(of: layer, in: span))
    }

    private func content(of timing: Timing, span: Range<Rational>, canvas: Size, sound: SoundSettings) -> PreparedLayer
        .Content?
    {
        let layer = timing.layer
        switch layer.content {
        case .audio:
            return nil
        case .video, .image:
            return timing.source.footage.map(PreparedLayer.Content.footage)
        case .solid(let solid):
            return .solid(curve(solid.color, at: layer.path + ".color", in: span))
        case .custom(let custom):
            return .custom(reference(custom.code, at: layer.path, isOverlay: true))
        case .adjustment:
            return .adjustment
        case .text(let text):
            return attempt(within: layer.path + ".font") {
                let whole = try timedText(
                    text.words, style: text.style, frames: schedule.frames(in: span), canvas: canvas)
                return .text(text.words.isEmpty ? [] : [whole])
            }
        case .subtitles(let subtitles) where !subtitles.isBurned:
            addTrack(of: subtitles, at: layer.path, span: span)
            return nil
        case .subtitles(let subtitles):
            return timedTexts(of: subtitles, at: layer.path, span: span, canvas: canvas).map(PreparedLayer.Content.text)
        case .group(let inner):
            let innerCanvas = inner.canvas?.pixels(of: canvas) ?? canvas
            let inside = soundSettings(inside: layer, span: span, sound)
            return .group(group(of: timing.children, in: span, canvas: innerCanvas, sound: inside))
        }
    }
}
