import BipackCore
import BipackEffects
import BipackPlan

/// A text, and the frames that it shows in.
struct TimedText: Sendable {
    let frames: Range<Int>
    let block: TextBlock
    let size: Size
}

struct PreparedEffect: Sendable {
    let effect: any Effect
    let frames: Range<Int>
    let arguments: [String: Curve<Argument>]

    var isStatic: Bool { !effect.changesWithTime && arguments.values.allSatisfy(\.isConstant) }
}

/// A layer that shows something, ready to be planned at any frame.
struct PreparedLayer: Sendable {
    enum Content: Sendable {
        case solid(Curve<Color>)
        case footage(Footage)
        /// In order, and never two at once.
        case text([TimedText])
        case group(PreparedGroup)
        case custom(CustomReference)
        /// An adjustment layer's picture is all that lies below it.
        case adjustment

        var constantSize: Size? {
            switch self {
            case .footage(let footage): footage.facts.size.size
            case .group(let group): group.canvas
            case .solid, .text, .custom, .adjustment: nil
            }
        }
    }

    /// The most pixels that text, vector images and custom overlays are drawn with, however far they are enlarged.
    private static let mostDrawnPixels = 32e6

    let span: Range<Rational>
    let frames: Range<Int>
    let content: Content
    let clock: SourceClock
    let matte: Footage?
    let framing: Framing
    let effects: [PreparedEffect]
    /// Factors that multiply: its opacity and its fades.
    let opacities: [Curve<Double>]
    var transition: PreparedTransition?

    /// Nil if it shows nothing just now.
    func plan(at context: PlanningContext) -> LayerPlan? {
        let timedText = timedText(at: context.frame)
        guard let natural = naturalSize(at: context.frame),
            let geometry = framing.geometry(of: natural, at: context.time)
        else { return nil }
        var inner = context
        inner.density *= geometry.transform.scale.max() * (geometry.sourceSize / natural).max()
        inner.isMoving = context.isMoving || framing.movesPicture || framing.changesPicture

        // Leading chroma keys run before any resampling, at the source's own resolution, where they have the most
        // detail.
        let steps = steps(on: geometry.size, at: context)
        let keys = steps.prefix(while: \.isKey)
        // What is cropped away must not show in a reduced pixel at the edge.
        let detail: Double = !keys.isEmpty ? .infinity : geometry.crop == Rect(size: .one) ? 1 : 2
        guard var source = source(natural: natural, timedText: timedText, detail: detail, at: inner) else { return nil }
        source.crop = geometry.crop
        source.steps += keys

        var layer = LayerPlan(source, size: geometry.size)
        let corners = RectangleMask(Rect(size: geometry.size), radius: geometry.cornerRadius, keeps: .corners)
        layer.sourceRect = geometry.sourceRect
        layer.steps = (geometry.cornerRadius > 0 ? [.rectangleMask(corners)] : []) + steps.dropFirst(keys.count)
        layer.transform = geometry.transform
        layer.opacity = opacity(at: context.time)
        layer.blendMode = framing.appearance.blendMode
        if isStatic(source) {
            layer.staticParts = context.isMoving || framing.movesPicture ? .picture : .pictureAndPlace
        }
        return layer
    }

    /// For an adjustment layer: the group so far, with this layer's effects on it.
    func adjusting(_ below: GroupPlan, at context: PlanningContext) -> GroupPlan {
        let steps = steps(on: below.canvas, at: context)
        let amount = opacity(at: context.time)
        guard !steps.isEmpty, amount > 0 else { return below }
        var layer = LayerPlan(below)
        layer.steps = amount < 1 ? [.mix(steps, amount: amount)] : steps
        return GroupPlan(canvas: below.canvas, layers: [layer])
    }

    /// The size of its source. Nil if it has no picture of its own just now.
    func naturalSize(at frame: Int) -> Size? { content.constantSize ?? timedText(at: frame)?.size ?? boxSize }

    /// For a layer that has no size of its own, and fills its box.
    private var boxSize: Size? {
        switch content {
        case .solid, .custom: framing.box(for: framing.canvas)
        case .footage, .text, .group, .adjustment: nil
        }
    }

    private func elapsed(at context: PlanningContext) -> (seconds: Double, share: Double) {
        let seconds = max(0, (context.time - span.lowerBound).double)
        return (seconds, min(1, seconds / max(span.length.double, 1e-9)))
    }

    private func timedText(at frame: Int) -> TimedText? {
        guard case .text(let timedTexts) = content else { return nil }
        return timedTexts.dropFirst(timedTexts.countOfLeading { $0.frames.upperBound <= frame }).first.flatMap {
            $0.frames.contains(frame) ? $0 : nil
        }
    }

    /// - Parameters:
    ///   - detail: How much finer than usual a large still must be held.
    ///   - context: Its density counts output pixels for each pixel of the source.
    private func source(natural: Size, timedText: TimedText?, detail: Double, at context: PlanningContext)
        -> SourcePlan?
    {
        // The density is rounded up to half-octaves, so that a text which grows is not drawn again for every frame.
        let stepped = Double.exp2((2 * Double.log2(max(context.density, 1e-3)) - 1e-6).rounded(.up) / 2)
        let drawn = PixelSize(
            covering: natural * min(stepped, (Self.mostDrawnPixels / (natural.x * natural.y)).squareRoot()))
        var source: SourcePlan
        switch content {
        case .solid(let color):
            source = SourcePlan(.solid(color.value(at: context.time)), resolution: drawn)
        case .footage(let footage):
            var frame = footage.frame(at: context.time, clock: clock, drawnSize: drawn)
            frame.drawnSize = frame.drawnSize ?? footage.reducedSize(forDensity: context.density * detail)
            source = SourcePlan(.frame(frame), resolution: frame.drawnSize ?? footage.facts.pixels)
        case .group(let group):
            source = SourcePlan(.group(group.plan(at: context)), resolution: drawn)
        case .custom(let use):
            let (time, progress) = elapsed(at: context)
            let call = CustomCall(
                name: use.name, parameters: use.parameters, size: natural, time: time, progress: progress)
            source = SourcePlan(
                .frame(SourceFrame(.custom(call), drawnSize: drawn, hasAlpha: true)), resolution: drawn)
        case .text, .adjustment:
            guard let timedText else { return nil }
            let frame = SourceFrame(.text(timedText.block), drawnSize: drawn, isStill: true, hasAlpha: true)
            source = SourcePlan(.frame(frame), resolution: drawn)
        }
        if let matte, let settings = framing.appearance.matte {
            let frame = matte.frame(at: context.time, clock: clock, drawnSize: drawn)
            source.steps.append(
                .matte(
                    Matte(
                        frame: frame, channel: settings.channel, isInverted: settings.isInverted,
                        isPremultiplied: settings.isPremultiplied)))
            // A matte that is finer than its picture keeps its detail.
            let pixels = frame.drawnSize ?? matte.facts.pixels
            source.resolution = pixels.area > source.resolution.area ? pixels : source.resolution
        }
        source.steps += framing.appearance.mask.map { [.mask($0.mask(on: natural))] } ?? []
        return source
    }

    private func steps(on size: Size, at context: PlanningContext) -> [Step] {
        effects.filter { $0.frames.contains(context.frame) }.flatMap { use in
            let values = use.arguments.mapValues { $0.value(at: context.time) }
            let (time, progress) = elapsed(at: context)
            return use.effect.steps(Arguments(values, size: size, time: time, progress: progress))
        }
    }

    private func opacity(at time: Rational) -> Double {
        opacities.reduce(1) { $0 * $1.value(at: time).clamped(to: 0...1) }
    }

    private func isStatic(_ source: SourcePlan) -> Bool {
        switch content {
        case .group, .adjustment: false
        case .solid(let color) where !color.isConstant: false
        case .solid, .footage, .text, .custom:
            source.frames.allSatisfy(\.isStill) && !framing.changesPicture && effects.allSatisfy(\.isStatic)
        }
    }
}
