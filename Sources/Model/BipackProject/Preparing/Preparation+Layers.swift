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
        of timings: [Timing], in parent: Range<Rational>, canvas: Size, sound: SoundSettings,
        layout: Layer.Layout? = nil, backdrop: (LayerSource) -> Backdrop? = { _ in nil }
    ) -> PreparedGroup {
        groupSpans.append(parent)
        defer { groupSpans.removeLast() }
        let spans = timings.map { schedule.span(of: $0, in: groupSpans) }
        let overlaps = zip(timings, spans).map { $1.lowerBound..<$1.lowerBound + $0.transition }
        warnOfTransitions(in: timings)
        warnOfNothingBelow(in: timings)
        let layers = timings.indices.flatMap { index -> [PreparedLayer] in
            var sound = soundSettings(of: timings[index].layer, span: spans[index], within: sound)
            sound.crossFade(in: overlaps[index], out: overlaps.dropFirst(index + 1).first)
            warnOfUnits(timings[index].layer, span: spans[index])
            addTracks(of: timings[index], span: spans[index], sound)
            overview.add(timings[index], span: spans[index])
            guard var appearance = timings[index].layer.appearance else { return [] }
            appearance.backdrop = appearance.backdrop ?? backdrop(timings[index].source)
            var layers = pictures(of: timings[index], appearance, span: spans[index], canvas: canvas, sound: sound).map
            {
                layer(timings[index], showing: $0, span: spans[index], canvas: canvas)
            }
            if !layers.isEmpty { layers[0].transition = transition(of: timings[index].source, span: overlaps[index]) }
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

    private func layer(_ timing: Timing, showing picture: LayerPicture, span: Range<Rational>, canvas: Size)
        -> PreparedLayer
    {
        let layer = timing.layer
        let content = picture.content
        let appearance = picture.appearance
        let curve = CurveMaker(self, at: layer.path, in: span)
        let framing = Framing(layer: layer, appearance: appearance, canvas: canvas, curve: curve)
        check(framing, of: content)
        let effects = appearance.effects.compactMap { effect($0, on: timing.source, framing: framing, span: span) }
        let shutterAngle = Rational(Int((1000 * (appearance.motionBlur ?? motionBlur)).rounded()), 1000)
        return PreparedLayer(
            span: span, frames: schedule.frames(in: span), content: content,
            clock: SourceClock(layerStart: span.lowerBound, timeMap: timing.timeMap, rate: schedule.outputRate),
            matte: timing.source.matte, framing: framing, effects: effects,
            isCutOut: effects.contains(where: \.effect.spreads) && isCutOut(content),
            exposure: shutterAngle / 360 * schedule.outputRate.frameDuration,
            opacities: [curve(appearance.opacity, "opacity")] + schedule.fades(of: layer, in: span),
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
        of timing: Timing, _ appearance: Appearance, span: Range<Rational>, canvas: Size, sound: SoundSettings
    ) -> [LayerPicture] {
        let layer = timing.layer
        let curve = CurveMaker(self, at: layer.path, in: span)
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
            content = text(written, at: layer.path, span: span, canvas: canvas).map(PreparedLayer.Content.text)
        case .subtitles(let subtitles):
            return pictures(of: subtitles, at: layer.path, span: span, canvas: canvas)
        case .group(let inner):
            warnOfEarlyEnd(of: timing, span: span)
            let inside = soundSettings(inside: layer, span: span, sound)
            var group = group(
                of: timing.children, in: span, canvas: inner.canvas?.pixels(of: canvas) ?? canvas, sound: inside,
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
