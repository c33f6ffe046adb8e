import BipackCore
import BipackEffects
import BipackPlan

/// What a layer draws, and the keys that place it.
struct LayerPicture {
    let content: PreparedLayer.Content
    let appearance: Appearance
}

extension Preparation {
    /// Prepares the layers of one canvas, and notes their sound.
    ///
    /// - Parameter backdrop: Gives a layer's backdrop if it has none of its own.
    func group(
        of timings: [Timing], in parent: LayerSpans, canvas: Size, sound: SoundSettings,
        layout: Layer.Layout? = nil, backdrop: (LayerSource) -> Backdrop? = { _ in nil }
    ) -> PreparedGroup {
        groupSpans.append(parent)
        defer { groupSpans.removeLast() }
        let allSpans = timings.map { schedule.spans(of: $0, in: groupSpans) }
        warnOfTransitions(in: timings)
        warnOfNothingBelow(in: timings)
        let layers = timings.indices.flatMap { index -> [PreparedLayer] in
            let timing = timings[index]
            let spans = allSpans[index]
            var sound = soundSettings(of: timing.layer, spans: spans, within: sound)
            sound.crossFade(in: spans.transition, out: allSpans.dropFirst(index + 1).first?.transition)
            warnOfUnits(timing.layer, span: spans.own)
            addTracks(of: timing, spans: spans, sound)
            overview.add(timing, spans: spans, schedule: schedule)
            guard var appearance = timing.layer.appearance else { return [] }
            appearance.backdrop = appearance.backdrop ?? backdrop(timing.source)
            var layers = pictures(of: timing, appearance, spans: spans, canvas: canvas, sound: sound).map {
                layer(timing, showing: $0, spans: spans, canvas: canvas)
            }
            if !layers.isEmpty { layers[0].transition = transition(of: timing.source, spans: spans) }
            return layers
        }
        let linked = linkingMattes(of: layers, siblings: timings.map(\.source))
        guard let layout else { return PreparedGroup(canvas: canvas, layers: linked) }
        warnOfIdlePositions(in: timings)
        return layout.arranging(linked, canvas: canvas)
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

    private func layer(_ timing: Timing, showing picture: LayerPicture, spans: LayerSpans, canvas: Size)
        -> PreparedLayer
    {
        let layer = timing.layer
        let content = picture.content
        let appearance = picture.appearance
        let curve = CurveMaker(self, at: layer.path, in: spans.own)
        let framing = Framing(layer: layer, appearance: appearance, canvas: canvas, curve: curve)
        check(framing, of: content)
        let effects = appearance.effects.compactMap { effect($0, on: timing.source, framing: framing, spans: spans) }
        let shutterAngle = Rational(Int((1000 * (appearance.motionBlur ?? motionBlur)).rounded()), 1000)
        // A clip's source keys say what it plays from its start on, even if it is a part.
        let sourceSpan = layer.clip == nil ? spans.own : spans.span
        return PreparedLayer(
            span: spans.own, frames: schedule.frames(in: spans.shown), content: content,
            clock: SourceClock(layerStart: sourceSpan.lowerBound, timeMap: timing.timeMap, rate: schedule.outputRate),
            matte: timing.source.matte, framing: framing, effects: effects,
            isCutOut: effects.contains(where: \.effect.spreads) && isCutOut(content),
            exposure: shutterAngle / 360 * schedule.outputRate.frameDuration,
            opacities: [curve(appearance.opacity, "opacity")] + schedule.fades(of: layer, in: spans.span),
            lightWrap: appearance.lightWrap.map { PreparedLightWrap($0, curve: curve) },
            isMatte: timing.source.isMatte)
    }

    private func check(_ framing: Framing, of content: PreparedLayer.Content) {
        if let natural = content.constantSize, natural.min() > 0, framing.crop.isConstant,
            framing.crop.value(at: 0).shares(of: natural).isEmpty
        {
            let cause = "leaves nothing of a picture of \(natural.x.short)×\(natural.y.short)"
            problems.add(.invalid(framing.path + ".crop", cause, advice: "its values are the amounts that are cut off"))
        }
        if framing.placing.hasImpossibleCorners {
            problems.add(
                .invalid(
                    framing.path + ".corners", "they cross, bend inwards or lie on a line",
                    advice: "give the corners of a convex shape, in order around it"))
        }
    }

    private func isCutOut(_ content: PreparedLayer.Content) -> Bool {
        switch content {
        case .text, .script, .shape:
            return true
        case .group(let group):
            return group.hugs
        case .footage(let footage):
            guard footage.facts.kind != .video, footage.facts.format.hasAlpha else { return false }
            // Many screenshots have an alpha channel, and are opaque all over.
            let samples = attempt { try inspector.sampledFrames(of: footage.file, in: workingSpace) }
            return samples?.contains { $0.colors.contains(nil) } ?? false
        case .solid, .custom, .adjustment:
            return false
        }
    }

    /// One, unless the layer has a problem or its cues have several places.
    private func pictures(
        of timing: Timing, _ appearance: Appearance, spans: LayerSpans, canvas: Size, sound: SoundSettings
    ) -> [LayerPicture] {
        let layer = timing.layer
        let curve = CurveMaker(self, at: layer.path, in: spans.own)
        let content: PreparedLayer.Content?
        switch layer.content {
        case .audio:
            content = nil
        case .video, .image:
            content = timing.source.footage.map(PreparedLayer.Content.footage)
        case .solid(let solid):
            content = .solid(PreparedPaint.varying(solid.color, "color", by: curve))
        case .shape(let shape):
            content = .shape(PreparedShape(shape, canvas: canvas, curve: curve))
        case .custom(let custom):
            content = .custom(reference(custom.code, at: layer.path, isOverlay: true))
        case .adjustment:
            content = .adjustment
        case .text(let written):
            content = text(written, at: layer.path, spans: spans, canvas: canvas).map(PreparedLayer.Content.text)
        case .subtitles(let subtitles):
            return pictures(of: subtitles, at: layer.path, spans: spans, canvas: canvas)
        case .group(let inner):
            warnOfEarlyEnd(of: timing, span: spans.span)
            let inside = soundSettings(inside: layer, spans: spans, sound)
            var group = group(
                of: timing.children, in: spans, canvas: inner.canvas?.pixels(of: canvas) ?? canvas, sound: inside,
                layout: inner.layout
            ) {
                $0.takesBackdrop(inSequence: inner.isSequence) ? appearance.backdrop : nil
            }
            group.background = inner.background.map { PreparedPaint.varying($0, "background", by: curve) }
            content = .group(group)
        }
        return content.map { [LayerPicture(content: $0, appearance: appearance)] } ?? []
    }
}

extension LayerSource {
    /// Whether the backdrop of its group is meant for it. A sticker's box is the canvas, which its backdrop would cover.
    fileprivate func takesBackdrop(inSequence: Bool) -> Bool {
        let isPlaced = layer.appearance?.position != Appearance().position
        let isSticker = layer.sizing == .fitted(.scaleDown) && (isPlaced || footage?.facts.format.hasAlpha == true)
        return (footage != nil || layer.group != nil) && !isMatte && (inSequence || !isSticker)
    }
}
