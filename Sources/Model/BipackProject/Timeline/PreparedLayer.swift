import BipackCore
import BipackEffects
import BipackPlan

struct PreparedEffect: Sendable {
    let effect: any Effect
    let frames: Range<Int>
    var arguments: [String: Curve<Argument>]
    var masks: [String: Varying<MaskShape>] = [:]

    var isStatic: Bool {
        !effect.changesWithTime && arguments.values.allSatisfy(\.isConstant) && masks.values.allSatisfy(\.isConstant)
    }
}

/// A layer that shows something, ready to be planned at any frame.
struct PreparedLayer: Sendable {
    enum Content: Sendable {
        case solid(Varying<PreparedPaint>)
        case shape(PreparedShape)
        case footage(Footage)
        case text(PreparedText)
        case script(PreparedScript)
        case group(PreparedGroup)
        case custom(CustomReference)
        /// An adjustment layer's picture is all that lies below it.
        case adjustment

        var constantSize: Size? {
            switch self {
            case .footage(let footage): footage.facts.size.size
            case .group(let group): group.canvas
            case .script(let script): script.canvas
            case .solid, .shape, .text, .custom, .adjustment: nil
            }
        }
    }

    /// A backdrop's blur, as a share of its shorter side.
    private static let backdropBlur = 0.04

    /// What its own time counts in.
    let span: Range<Rational>
    let frames: Range<Int>
    var content: Content
    let clock: SourceClock
    let matte: Footage?
    var framing: Framing
    var effects: [PreparedEffect]
    /// Whether it is a text, a shape or a still with alpha. It is only worked out if one of the effects asks.
    let isCutOut: Bool
    /// For how long the shutter is open, in seconds.
    let exposure: Rational
    /// Factors that multiply: its opacity and its fades.
    var opacities: [Curve<Double>]
    var lightWrap: PreparedLightWrap?
    var transition: PreparedTransition?
    /// Whether it serves as a matte, and so is not drawn itself.
    var isMatte = false
    /// Whether an `Inspection` leaves it out.
    var isHidden = false
    /// The index, in its group, of the layer that is its matte. Nil if that is not enabled.
    var matteIndex: Int?

    /// Nil if it shows nothing just now.
    func plan(at context: PlanningContext) -> LayerPlan? {
        guard let (natural, geometry) = geometry(frame: context.frame, time: context.time) else { return nil }
        let shutter = Shutter(placing: framing.placing, subject: geometry.subject, duration: exposure)
        var inner = context
        inner.density *= geometry.scale * (geometry.sourceSize / natural).max()
        inner.isMoving = context.isMoving || framing.placing.moves || framing.changesPicture

        // Leading chroma keys run before any resampling, at the source's own resolution, where they have the most
        // detail.
        let place = Rect(origin: geometry.fitted.origin + geometry.sourceRect.origin, size: geometry.sourceRect.size)
        let steps = steps(on: geometry.size, source: (natural, place), at: context)
        let keys = steps.prefix(while: \.isKey)
        guard var layer = fitted(natural, in: geometry, keys: Array(keys), at: inner) else { return nil }
        let isStatic = isStatic(layer.source)
        if geometry.hasBackdrop {
            layer = Self.withBackdrop(layer, in: geometry, density: context.density * geometry.scale)
        }
        layer.steps += roundedCorners(of: geometry) + steps.dropFirst(keys.count)
        layer.projections = shutter.places(around: context.time, density: context.density)
        if let transform = geometry.projection.transform, transform.isUpright || !framing.placing.hasCorners {
            layer.transform = transform
        } else if layer.projections.isEmpty {
            layer.projections = [geometry.projection]
        }
        layer.opacity = opacity(at: context.time)
        layer.blendMode = framing.appearance.blendMode
        if isStatic {
            layer.staticParts = context.isMoving || framing.placing.moves ? .picture : .pictureAndPlace
        }
        return layer
    }

    /// For an adjustment layer: the group so far, with this layer's effects on it where its matte shows.
    func adjusting(_ below: GroupPlan, through matte: LayerMatte?, at context: PlanningContext) -> GroupPlan {
        let steps = steps(on: below.canvas, source: (below.canvas, Rect(size: below.canvas)), at: context)
        let amount = opacity(at: context.time)
        guard !steps.isEmpty, amount > 0 else { return below }
        var layer = LayerPlan(below)
        layer.steps =
            matte.map { [.overlay(steps, .through($0), amount: amount)] }
            ?? (amount < 1 ? [.mix(steps, amount: amount)] : steps)
        return GroupPlan(canvas: below.canvas, layers: [layer])
    }

    /// The size of its source, and how that is framed. Nil if it has no picture of its own just now.
    func geometry(frame: Int, time: Rational) -> (natural: Size, geometry: Framing.Geometry)? {
        let figure = figureBox(at: time)
        guard
            let natural = content.constantSize ?? textMetrics(frame: frame, time: time)?.size ?? figure?.size
                ?? boxSize(at: time)
        else {
            return nil
        }
        return framing.geometry(of: natural, drawnAt: figure?.origin, at: time).map { (natural, $0) }
    }

    /// The box around a line or a path, in the canvas's pixels. Nil for any other layer.
    func figureBox(at time: Rational) -> Rect? {
        if case .shape(let shape) = content { shape.figure?.value(at: time).box } else { nil }
    }

    func elapsed(at context: PlanningContext) -> (seconds: Double, share: Double) {
        let seconds = max(0, (context.time - span.lowerBound).double)
        return (seconds, min(1, seconds / max(span.length.double, 1e-9)))
    }

    /// Nil unless it shows a text just now.
    func textMetrics(frame: Int, time: Rational) -> TextMetrics? {
        guard case .text(let text) = content else { return nil }
        return text.page(inFrame: frame, at: time)?.metrics
    }

    /// For a layer that has no size of its own, and fills its box.
    private func boxSize(at time: Rational) -> Size? {
        switch content {
        case .solid, .custom: framing.box(for: framing.canvas, at: time)
        case .shape: framing.box(for: .one, at: time)
        case .footage, .text, .script, .group, .adjustment: nil
        }
    }

    /// A rectangle has its round corners in its outline, where its stroke follows them. Other shapes have none.
    private func roundedCorners(of geometry: Framing.Geometry) -> [Step] {
        if case .shape = content { return [] }
        let corners = RectangleMask(Rect(size: geometry.size), radius: geometry.cornerRadius, keeps: .corners)
        return geometry.cornerRadius > 0 ? [.rectangleMask(corners)] : []
    }

    /// The fitted picture in its box, over a blurred copy of itself that covers the box.
    private static func withBackdrop(_ fitted: LayerPlan, in geometry: Framing.Geometry, density: Double) -> LayerPlan {
        let box = geometry.size
        let factor = (box / fitted.size).max()
        var back = LayerPlan(fitted.source, size: box)
        back.sourceRect = Rect(
            origin: (fitted.sourceRect.origin - fitted.size / 2) * factor + box / 2,
            size: fitted.sourceRect.size * factor)
        back.steps = [.blur(backdropBlur * box.min())]
        if !fitted.isOpaque {
            back.steps.append(.rectangleMask(RectangleMask(geometry.fitted, keeps: .outside)))
        }
        var front = fitted
        front.transform = Transform(move: geometry.fitted.origin)
        front.blendMode = fitted.isOpaque ? .normal : .plus
        let both = GroupPlan(canvas: box, layers: [back, front])
        return LayerPlan(SourcePlan(.group(both), resolution: drawnSize(of: box, density: density)), size: box)
    }

    /// - Parameter source: Its own size, and where it lies in the picture. An effect's masks are given on it.
    private func steps(on size: Size, source: (size: Size, place: Rect), at context: PlanningContext) -> [Step] {
        var steps: [Step] = []
        for use in effects where use.frames.contains(context.frame) {
            var values = use.arguments.mapValues { $0.value(at: context.time) }
            for (name, shape) in use.masks {
                let mask = shape.value(at: context.time).mask(on: source.size)
                let isOnSource = steps.allSatisfy(\.isKey)
                values[name] = .mask(isOnSource ? mask : mask.stretched(over: source.place, in: size))
            }
            let (time, progress) = elapsed(at: context)
            var arguments = Arguments(values, size: size, time: time, progress: progress)
            arguments.isCutOut = isCutOut
            steps += use.effect.steps(arguments)
        }
        return steps
    }

    private func opacity(at time: Rational) -> Double {
        opacities.reduce(1) { $0 * $1.value(at: time).clamped(to: 0...1) }
    }

    private func isStatic(_ source: SourcePlan) -> Bool {
        let isConstant =
            switch content {
            case .group, .adjustment: false
            case .solid(let paint): paint.isConstant
            case .shape(let shape): shape.isConstant
            case .text(let text): text.paint?.isConstant ?? true
            case .footage, .script, .custom: true
            }
        return isConstant && source.frames.allSatisfy(\.isStill) && !framing.changesPicture
            && effects.allSatisfy(\.isStatic)
    }
}
