import BipackCore
import BipackEffects
import BipackPlan

extension Preparation {
    func effect(_ use: EffectUse, on source: LayerSource, framing: Framing, spans: LayerSpans) -> PreparedEffect? {
        let span = spans.own
        let frames = schedule.frames(in: schedule.span(of: use, in: spans))
        guard use.type != CustomUse.type else {
            return PreparedEffect(
                effect: Custom(reference(use.custom, at: use.path, isOverlay: false)), frames: frames, arguments: [:])
        }
        let samples = { try self.samples(of: source, framing: framing) }
        let curve = CurveMaker(self, at: use.path, in: span)
        let masks = use.masks.map { ($0, MaskShape.varying($1, $0, by: curve)) }
        return resolved(use.arguments, of: use.effect, at: use.path, samples: samples, span: span).map {
            PreparedEffect(effect: use.effect, frames: frames, arguments: $0, masks: Dictionary(masks) { $1 })
        }
    }

    func transition(of source: LayerSource, spans: LayerSpans) -> PreparedTransition? {
        guard let use = source.layer.transition, let span = spans.transition else { return nil }
        return resolved(
            use.arguments, of: use.transition, at: source.layer.path + ".transition", samples: { [] }, span: span
        )
        .map {
            PreparedTransition(
                transition: use.transition, easing: use.easing, span: span, end: spans.overlapEnd, arguments: $0)
        }
    }

    /// The arguments as curves, with each `auto` resolved and each file read. Nil after logging a problem.
    private func resolved(
        _ written: [String: Animated<Argument>], of entry: any CatalogueEntry, at path: String,
        samples: @escaping () throws -> [SampledFrame],
        span: Range<Rational>
    ) -> [String: Curve<Argument>]? {
        var curves: [String: Curve<Argument>] = [:]
        for (name, value) in written.sorted(by: { $0.key < $1.key }) {
            curves[name] = curve(value, at: "\(path).\(name)", in: span)
        }
        let resources = EffectResources(
            sampledFrames: samples, table: table, picture: firstPicture, shader: shader)
        do {
            let found = try entry.resolve(Arguments(curves.mapValues { $0.value(at: span.lowerBound) }), on: resources)
            for name in entry.parameters.map(\.name) where written[name, default: .constant(.auto)] == .constant(.auto)
            {
                autoValues += found[name].map { [Timeline.AutoValue(effect: path, parameter: name, value: $0)] } ?? []
            }
            return curves.merging(found.mapValues(Curve.init(constant:))) { $1 }
        } catch {
            for var problem in Problems(error).all {
                let first = problem.subjects.first?.prefix { $0 != "." }
                if entry.parameters.contains(where: { $0.name[...] == first }) {
                    problem.subjects[0] = "\(path).\(problem.subjects[0])"
                }
                problems.add(problem)
            }
            return nil
        }
    }

    /// The sampled frames of a layer's file, without the points that its mask and crop remove.
    private func samples(of source: LayerSource, framing: Framing) throws -> [SampledFrame] {
        guard let footage = source.footage else {
            guard case .solid(let solid) = source.layer.content, let color = solid.color.plainColor else {
                return []
            }
            return [SampledFrame(size: PixelSize(1, 1), colors: [color.rgb])]
        }
        let natural = footage.facts.size.size
        // A crop or a mask that moves may uncover any part.
        let crop = framing.crop.isConstant ? framing.crop.value(at: 0).shares(of: natural) : Rect(size: .one)
        let mask = framing.mask.flatMap { $0.isConstant ? $0.value(at: 0).mask(on: natural) : nil }
        return try inspector.sampledFrames(of: footage.typicalFile, in: workingSpace).map { sample in
            let kept = sample.colors.enumerated().map { index, color in
                let point =
                    (Point(Double(index % sample.size.width), Double(index / sample.size.width)) + 0.5)
                    / sample.size.size
                return crop.contains(Rect(origin: point, size: .zero)) && mask?.keeps(point) != false ? color : nil
            }
            return SampledFrame(size: sample.size, colors: kept)
        }
    }

    private func firstPicture(_ src: String) throws -> SourceFrame {
        let footage = try finder.footage(ofFile: file(src))
        return SourceFrame(.file(footage.file), isStill: true, hasAlpha: footage.facts.format.hasAlpha)
    }

    private func table(_ src: String) throws -> ColorTable {
        let file = file(src)
        let table = try tables[file] ?? CubeFile.table(named: file, bytes: inspector.contents(of: file))
        tables[file] = table
        return table
    }

    private func shader(_ src: String, role: Shader.Role) throws -> Shader {
        let file = file(src)
        if let known = shaders.first(where: { $0.name == file && $0.role == role }) { return known }
        shaders.append(try ShaderFile.shader(named: file, bytes: inspector.contents(of: file), role: role))
        return shaders[shaders.count - 1]
    }
}
