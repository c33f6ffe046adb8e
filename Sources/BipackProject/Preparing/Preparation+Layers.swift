import BipackCore
import BipackEffects
import BipackPlan

extension Preparation {
    /// Prepares the layers of one canvas, and notes their sound.
    func group(of timings: [Timing], in parent: Range<Rational>, canvas: Size, sound: SoundSettings) -> PreparedGroup {
        let spans = timings.map { schedule.span(of: $0, in: parent) }
        let overlaps = zip(timings, spans).map { $1.lowerBound..<$1.lowerBound + $0.transition }
        let layers = timings.indices.compactMap { index -> PreparedLayer? in
            var sound = soundSettings(of: timings[index].layer, span: spans[index], within: sound)
            sound.crossFade(in: overlaps[index], out: overlaps.dropFirst(index + 1).first)
            addTrack(of: timings[index], span: spans[index], sound)
            outline.layers.append(Outline.Entry(timings[index], span: spans[index]))
            guard var layer = layer(timings[index], span: spans[index], canvas: canvas, sound: sound) else {
                return nil
            }
            if let use = timings[index].layer.transition, !overlaps[index].isEmpty {
                layer.transition = PreparedTransition(use: use, span: overlaps[index])
            }
            return layer
        }
        return PreparedGroup(canvas: canvas, layers: layers)
    }

    /// A value of a layer over time. A problem in it is noted under the key.
    func curve<Value: WrittenValue>(
        _ animated: Animated<Value>, at path: @autoclosure () -> String, in span: Range<Rational>
    ) -> Curve<Value> {
        if case .constant(let value) = animated { return Curve(constant: value) }
        do {
            let curve = try schedule.curve(animated, in: span)
            outline.animations.append(Outline.Animation(curve, path: path()))
            return curve
        } catch {
            for var problem in Problems(error).all {
                problem.subjects[0] = "\(path()).\(problem.subjects[0])"
                problems.add(problem)
            }
            guard case .keyframes(let keyframes, _) = animated else {
                preconditionFailure("only keyframes can be wrong")
            }
            return Curve(constant: keyframes[0].value)
        }
    }

    private func layer(_ timing: Timing, span: Range<Rational>, canvas: Size, sound: SoundSettings) -> PreparedLayer? {
        let (layer, look) = (timing.layer, timing.layer.picture)
        guard let content = content(of: timing, span: span, canvas: canvas, sound: sound) else { return nil }
        func curve<Value: WrittenValue>(_ animated: Animated<Value>, _ key: String) -> Curve<Value> {
            self.curve(animated, at: "\(layer.path).\(key)", in: span)
        }
        let position: Curve<LengthPair>? =
            if case .point(let point) = look.position { curve(point, "position") } else { nil }
        let framing = Framing(
            layer: layer, canvas: canvas, zoom: curve(look.zoom, "zoom"), focus: curve(look.focus, "focus"),
            cornerRadius: curve(look.cornerRadius, "cornerRadius"), scale: curve(look.scale, "scale"),
            rotation: curve(look.rotation, "rotation"), position: position, offset: curve(look.offset, "offset"))
        if let natural = content.constantSize, look.crop.shares(of: natural).isEmpty {
            let cause = "leaves nothing of a picture of \(natural.x.short)×\(natural.y.short)"
            problems.add(.invalid(layer.path + ".crop", cause, advice: "its values are the amounts that are cut off"))
        }
        return PreparedLayer(
            span: span, frames: schedule.frames(in: span), content: content,
            clock: SourceClock(timing, start: span.lowerBound, rate: schedule.rate),
            matte: timing.source.matte, framing: framing,
            effects: look.effects.compactMap { effect($0, on: timing.source, span: span) },
            opacities: [curve(look.opacity, "opacity")] + schedule.fades(of: layer, in: span))
    }

    private func content(of timing: Timing, span: Range<Rational>, canvas: Size, sound: SoundSettings) -> PreparedLayer
        .Content?
    {
        let layer = timing.layer
        switch layer.kind {
        case .audio:
            return nil
        case .video, .image:
            return timing.source.footage.map(PreparedLayer.Content.footage)
        case .color:
            return .solid(curve(layer.color, at: layer.path + ".color", in: span))
        case .custom:
            return .external(external(layer.custom, at: layer.path, isOverlay: true))
        case .adjustment:
            return .below
        case .text:
            return attempt(within: layer.path + ".font") {
                .text([try caption(layer.text.words, in: layer, frames: schedule.frames(in: span), canvas: canvas)])
            }
        case .subtitles:
            return subtitles(of: layer, span: span, canvas: canvas).map(PreparedLayer.Content.text)
        case .group, .sequence:
            return .group(
                group(of: timing.children, in: span, canvas: layer.canvas?.pixels(of: canvas) ?? canvas, sound: sound))
        }
    }

    private func effect(_ use: EffectUse, on source: LayerSource, span: Range<Rational>) -> PreparedEffect? {
        let frames = schedule.frames(in: schedule.span(from: use.start, lasting: use.duration, in: span))
        guard use.type != CustomUse.type else {
            return PreparedEffect(
                effect: Custom(external(use.custom, at: use.path, isOverlay: false)), frames: frames, arguments: [:])
        }
        var curves: [String: Curve<Argument>] = [:]
        for (name, value) in use.arguments.sorted(by: { $0.key < $1.key }) {
            curves[name] = curve(value, at: "\(use.path).\(name)", in: span)
        }
        let subject = EffectSubject(colorSurveys: { try self.surveys(of: source) }, table: table, picture: firstPicture)
        do {
            let settled = try use.effect.settle(
                Arguments(curves.mapValues { $0.value(at: span.lowerBound) }), on: subject)
            curves.merge(settled.mapValues(Curve.init(constant:))) { $1 }
            let found = use.effect.parameters.filter {
                use.arguments[$0.name, default: .constant(.auto)] == .constant(.auto)
            }.compactMap { parameter in
                settled[parameter.name].map { (parameter.name, $0) }
            }
            findings += found.map { Timeline.Finding(effect: use.path, parameter: $0, value: $1) }
        } catch {
            for var problem in Problems(error).all {
                if let first = problem.subjects.first, use.effect.parameters.contains(where: { $0.name == first }) {
                    problem.subjects[0] = "\(use.path).\(first)"
                }
                problems.add(problem)
            }
            return nil
        }
        return PreparedEffect(effect: use.effect, frames: frames, arguments: curves)
    }

    /// What a layer's mask and crop keep of its file's surveys.
    private func surveys(of source: LayerSource) throws -> [ColorSurvey] {
        guard let footage = source.footage else {
            guard source.layer.kind == .color, case .constant(let color) = source.layer.color else { return [] }
            return [ColorSurvey(size: PixelSize(1, 1), colors: [color.rgb])]
        }
        let natural = footage.facts.size.size
        let (crop, mask) = (
            source.layer.picture.crop.shares(of: natural), source.layer.picture.mask?.polygon(on: natural)
        )
        return try inspector.colorSurveys(of: footage.file).map { survey in
            let kept = survey.colors.enumerated().map { index, color in
                let point =
                    (Point(Double(index % survey.size.width), Double(index / survey.size.width)) + 0.5)
                    / survey.size.size
                return crop.contains(Rect(origin: point, size: .zero)) && mask?.keeps(point) != false ? color : nil
            }
            return ColorSurvey(size: survey.size, colors: kept)
        }
    }

    private func firstPicture(_ src: String) throws -> SourceFrame {
        let file = file(src)
        guard let picture = try inspector.facts(of: file).picture else { throw Problem.invalid(file, "has no picture") }
        return SourceFrame(.file(file), isStill: true, hasAlpha: picture.format.hasAlpha)
    }

    private func table(_ src: String) throws -> ColorTable {
        let file = file(src)
        let table = try tables[file] ?? CubeFile.table(named: file, bytes: inspector.contents(of: file))
        tables[file] = table
        return table
    }
}
