import BipackCore
import BipackEffects
import BipackPlan

/// A text, and the frames that it shows in.
struct Caption: Sendable {
    let frames: Range<Int>
    let block: TextBlock
    let size: Size
}

struct PreparedEffect: Sendable {
    let effect: any Effect
    let frames: Range<Int>
    let arguments: [String: Curve<Argument>]

    var isSteady: Bool { !effect.changesWithTime && arguments.values.allSatisfy(\.isConstant) }
}

/// A layer that shows something, ready to be planned at any frame.
struct PreparedLayer: Sendable {
    enum Content: Sendable {
        case solid(Curve<Color>)
        case footage(Footage)
        /// In order, and never two at once.
        case text([Caption])
        case group(PreparedGroup)
        case external(ExternalUse)
        /// An adjustment layer's picture is all that lies below it.
        case below

        var constantSize: Size? {
            switch self {
            case .footage(let footage): footage.facts.size.size
            case .group(let group): group.canvas
            case .solid, .text, .external, .below: nil
            }
        }
    }

    /// What is drawn to order gets no more pixels than this, however far it is enlarged.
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
    func plan(at instant: Instant) -> LayerPlan? {
        let caption = caption(at: instant.frame)
        guard let natural = naturalSize(at: instant.frame),
            let geometry = framing.geometry(of: natural, at: instant.time)
        else { return nil }
        var inner = instant
        inner.density *= geometry.transform.scale.max() * (geometry.sourceSize / natural).max()
        inner.isMoving = instant.isMoving || framing.movesPicture || framing.changesPicture
        guard var source = source(natural: natural, caption: caption, at: inner) else { return nil }
        source.crop = geometry.crop

        // Keys come before any resampling, at the source's own resolution, which is better and no different.
        let steps = steps(on: geometry.size, at: instant)
        let keys = steps.prefix(while: \.isKey)
        source.steps += keys

        var layer = LayerPlan(source, size: geometry.size)
        let corners = Cutout(Rect(size: geometry.size), radius: geometry.cornerRadius, keeps: .corners)
        layer.frame = geometry.frame
        layer.steps = (geometry.cornerRadius > 0 ? [.cut(corners)] : []) + steps.dropFirst(keys.count)
        layer.transform = geometry.transform
        layer.opacity = opacity(at: instant.time)
        layer.blendMode = framing.look.blendMode
        if isSteady(source) {
            layer.steadiness = instant.isMoving || framing.movesPicture ? .picture : .pictureAndPlace
        }
        return layer
    }

    /// For an adjustment layer: the group so far, with this layer's effects on it.
    func adjusting(_ below: GroupPlan, at instant: Instant) -> GroupPlan {
        let steps = steps(on: below.canvas, at: instant)
        let amount = opacity(at: instant.time)
        guard !steps.isEmpty, amount > 0 else { return below }
        var layer = LayerPlan(below)
        layer.steps = amount < 1 ? [.mix(steps, amount: amount)] : steps
        return GroupPlan(canvas: below.canvas, layers: [layer])
    }

    /// The size of its source. Nil if it has no picture of its own just now.
    func naturalSize(at frame: Int) -> Size? { content.constantSize ?? caption(at: frame)?.size ?? boxSize }

    /// For a layer that has no size of its own, and fills its box.
    private var boxSize: Size? {
        switch content {
        case .solid, .external: framing.box(for: framing.canvas)
        case .footage, .text, .group, .below: nil
        }
    }

    private func elapsed(at instant: Instant) -> (seconds: Double, share: Double) {
        let seconds = max(0, (instant.time - span.lowerBound).double)
        return (seconds, min(1, seconds / max(span.length.double, 1e-9)))
    }

    private func caption(at frame: Int) -> Caption? {
        guard case .text(let captions) = content else { return nil }
        return captions.dropFirst(captions.countOfLeading { $0.frames.upperBound <= frame }).first.flatMap {
            $0.frames.contains(frame) ? $0 : nil
        }
    }

    /// - Parameter instant: Its density is that of the source's own units.
    private func source(natural: Size, caption: Caption?, at instant: Instant) -> SourcePlan? {
        // In steps, so that a text which grows is not drawn anew for every frame.
        let stepped = Double.exp2((2 * Double.log2(max(instant.density, 1e-3)) - 1e-6).rounded(.up) / 2)
        let drawn = PixelSize(
            covering: natural * min(stepped, (Self.mostDrawnPixels / (natural.x * natural.y)).squareRoot()))
        var source: SourcePlan
        switch content {
        case .solid(let color):
            source = SourcePlan(.solid(color.value(at: instant.time)), resolution: drawn)
        case .footage(let footage):
            let frame = footage.frame(at: instant.time, clock: clock, drawnSize: drawn)
            source = SourcePlan(.frame(frame), resolution: frame.drawnSize ?? footage.facts.pixels)
        case .group(let group):
            source = SourcePlan(.group(group.plan(at: instant)), resolution: drawn)
        case .external(let use):
            let (time, progress) = elapsed(at: instant)
            let call = ExternalCall(
                name: use.name, parameters: use.parameters, size: natural, time: time, progress: progress)
            source = SourcePlan(
                .frame(SourceFrame(.external(call), drawnSize: drawn, hasAlpha: true)), resolution: drawn)
        case .text, .below:
            guard let caption else { return nil }
            let frame = SourceFrame(.text(caption.block), drawnSize: drawn, isStill: true, hasAlpha: true)
            source = SourcePlan(.frame(frame), resolution: drawn)
        }
        if let matte, let settings = framing.look.matte {
            let frame = matte.frame(at: instant.time, clock: clock, drawnSize: drawn)
            source.steps.append(
                .matte(
                    Matte(
                        frame: frame, channel: settings.channel, isInverted: settings.isInverted,
                        isPremultiplied: settings.isPremultiplied)))
            // A matte that is finer than its picture keeps its detail.
            let pixels = frame.drawnSize ?? matte.facts.pixels
            source.resolution = pixels.area > source.resolution.area ? pixels : source.resolution
        }
        source.steps += framing.look.mask.map { [.mask($0.polygon(on: natural))] } ?? []
        return source
    }

    private func steps(on size: Size, at instant: Instant) -> [Step] {
        effects.filter { $0.frames.contains(instant.frame) }.flatMap { use in
            let values = use.arguments.mapValues { $0.value(at: instant.time) }
            let (time, progress) = elapsed(at: instant)
            return use.effect.steps(Arguments(values, size: size, time: time, progress: progress))
        }
    }

    private func opacity(at time: Rational) -> Double {
        opacities.reduce(1) { $0 * $1.value(at: time).clamped(to: 0...1) }
    }

    private func isSteady(_ source: SourcePlan) -> Bool {
        switch content {
        case .group, .below: false
        case .solid(let color) where !color.isConstant: false
        case .solid, .footage, .text, .external:
            source.frames.allSatisfy(\.isStill) && !framing.changesPicture && effects.allSatisfy(\.isSteady)
        }
    }
}
