import BipackCore
import BipackEffects
import BipackPlan

extension Preparation {
    mutating func pictureLayer(_ timing: Schedule.Timing, span: Range<Rational>, canvas: PixelSize, schedule: Schedule)
        -> PictureLayer?
    {
        let (source, layer) = (timing.source, timing.source.layer)
        guard layer.kind != .audio else { return nil }
        let own = source.footage?.facts.pixels ?? PixelSize(1, 1)
        // A matte that is finer than its picture keeps its detail.
        let matte = source.matte?.facts.pixels ?? own
        let effects = layer.effects.compactMap { timedSteps(of: $0, on: source, span: span, schedule: schedule) }
        return PictureLayer(
            frames: schedule.frames(in: span),
            clock: SourceClock(
                layerStart: span.lowerBound, sourceStart: timing.sourceRange?.lowerBound ?? 0,
                sourceEnd: timing.sourceRange?.upperBound, step: schedule.rate.frameDuration),
            content: source.footage.map(PictureLayer.Content.footage) ?? .solid(layer.color),
            matte: source.matte.flatMap { footage in layer.matte.map { (footage, $0) } },
            resolution: matte.area > own.area ? matte : own, effects: effects,
            placement: layer.placement(ofPicture: source.footage?.facts.size.size, on: canvas.size),
            opacity: layer.opacity)
    }

    private mutating func timedSteps(of use: EffectUse, on source: Source, span: Range<Rational>, schedule: Schedule)
        -> PictureLayer.TimedSteps?
    {
        let subject = EffectSubject { [inspector] in
            guard source.footage == nil else { return try inspector.colorSurveys(of: source.file) }
            return [ColorSurvey(size: PixelSize(1, 1), colors: [source.layer.color.rgb])]
        }
        do {
            let steps = try use.effect.steps(use.arguments, on: subject)
            return PictureLayer.TimedSteps(frames: schedule.frames(in: schedule.span(of: use, in: span)), steps: steps)
        } catch {
            for var problem in Problems(error).all {
                if let first = problem.subjects.first, use.effect.parameters.contains(where: { $0.name == first }) {
                    problem.subjects[0] = "\(use.path).\(first)"
                }
                problems.add(problem)
            }
            return nil
        }
    }
}
