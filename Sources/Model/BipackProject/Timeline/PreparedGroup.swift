import BipackCore
import BipackEffects
import BipackPlan

/// The layers of one canvas.
struct PreparedGroup: Sendable {
    let canvas: Size
    let layers: [PreparedLayer]
    /// Whether a layout has made its canvas just large enough. Its layers then show beyond that, where they move or
    /// cast a shadow.
    let hugs: Bool
    var background: Varying<PreparedPaint>?
    /// The most steps that a picture can pass on its way out of this group. Renderers recurse that deep.
    private(set) var effectsInARow = 0
    /// How many layers it holds at any depth, with each counted again wherever it is drawn again.
    private(set) var drawnLayers = 0.0
    /// The frames in which each layer is drawn itself, kept in a separate array so that skipping thousands of hidden
    /// layers is quick.
    private let frames: [Range<Int>]

    init(canvas: Size, layers: [PreparedLayer], hugs: Bool = false) {
        self.canvas = canvas
        self.hugs = hugs
        self.layers = layers
        frames = layers.map { $0.isMatte || $0.isHidden ? 0..<0 : $0.frames }
        effectsInARow = (layers.map(effectsInARow(of:)).max() ?? 0) + stepsAroundLayers
        drawnLayers = layers.map(drawnLayers(of:)).reduce(0, +)
    }

    func plan(at context: PlanningContext, background: Color = .transparent) -> GroupPlan {
        var group = GroupPlan(canvas: canvas, background: background, layers: [])
        for index in frames.indices where frames[index].contains(context.frame) {
            let layer = layers[index]
            if case .adjustment = layer.content {
                let matte = region(of: layer, at: context)
                group = matte?.hidesAll == true ? group : layer.adjusting(group, through: matte, at: context)
                continue
            }
            let own = plan(of: layer, at: context).map { [$0] } ?? []
            if let joined = layer.transition?.layers(from: group, to: own, at: context.time) {
                group.layers = joined
            } else if let lit = own.first.flatMap({ layer.lightWrap?.laying($0, over: group, at: context.time) }) {
                group = lit
            } else {
                group.layers += own
            }
        }
        return group
    }

    /// With the matte that another layer gives it.
    private func plan(of layer: PreparedLayer, at context: PlanningContext) -> LayerPlan? {
        guard let matte = matte(of: layer, at: context) else { return layer.plan(at: context) }
        guard !matte.hidesAll, var placed = layer.plan(at: context) else { return nil }
        let blendMode = placed.blendMode
        placed.blendMode = .normal
        var matted = LayerPlan(GroupPlan(canvas: canvas, layers: [placed]))
        matted.steps = [.layerMatte(matte)]
        matted.blendMode = blendMode
        return matted
    }

    /// Where an adjustment layer acts: inside its mask, and where its matte shows. Nil is everywhere.
    private func region(of layer: PreparedLayer, at context: PlanningContext) -> LayerMatte? {
        let matte = matte(of: layer, at: context)
        guard let mask = layer.framing.mask, matte?.hidesAll != true else { return matte }
        let source = SourcePlan(
            .solid(.white), resolution: PreparedLayer.drawnSize(of: canvas, density: context.density),
            steps: [.mask(mask.value(at: context.time).mask(on: canvas))])
        var inside = LayerPlan(source, size: canvas)
        inside.steps = matte.map { [.layerMatte($0)] } ?? []
        return LayerMatte(GroupPlan(canvas: canvas, layers: [inside]), channel: .alpha, isInverted: false)
    }

    /// Nil if the layer has none, or one that hides nothing just now.
    private func matte(of layer: PreparedLayer, at context: PlanningContext) -> LayerMatte? {
        guard let settings = layer.framing.appearance.layerMatte else { return nil }
        var shown = layer.matteIndex.flatMap {
            layers[$0].frames.contains(context.frame) ? plan(of: layers[$0], at: context) : nil
        }
        shown?.blendMode = .normal
        let group = GroupPlan(canvas: canvas, layers: [shown].compactMap { $0 }).simplified()
        return group.isClear && settings.isInverted
            ? nil : LayerMatte(group, channel: settings.channel, isInverted: settings.isInverted)
    }

    private func effectsInARow(of layer: PreparedLayer) -> Int {
        let inner = if case .group(let group) = layer.content { group.effectsInARow } else { 0 }
        return max(inner + layer.effects.count, layer.matteIndex.map { 1 + effectsInARow(of: layers[$0]) } ?? 0)
    }

    private func drawnLayers(of layer: PreparedLayer) -> Double {
        let matte = layer.matteIndex.map { drawnLayers(of: layers[$0]) } ?? 0
        guard case .group(let group) = layer.content else { return 1 + matte }
        let appearance = layer.framing.appearance
        let mayHaveBackdrop =
            appearance.backdrop == .blur
            && (group.canvas != canvas || appearance.size != nil || appearance.crop != AnimatedCrop())
        return 1 + matte + group.drawnLayers * (mayHaveBackdrop ? 2 : 1)
    }

    /// The most steps that its adjustment layers, transitions and light wraps add at one time.
    private var stepsAroundLayers: Int {
        let changes = layers.flatMap { layer -> [(frame: Int, change: Int)] in
            let joinSteps = layer.transition == nil && layer.lightWrap == nil ? 0 : 1
            let weight = if case .adjustment = layer.content { layer.effects.count + 1 } else { joinSteps }
            return [(layer.frames.lowerBound, weight), (layer.frames.upperBound, -weight)]
        }
        var wrapped = 0
        var most = 0
        for (_, change) in changes.sorted(by: <) {
            wrapped += change
            most = max(most, wrapped)
        }
        return most
    }
}

extension GroupPlan {
    var isClear: Bool { layers.isEmpty && background.alpha == 0 }
}

extension LayerMatte {
    fileprivate var hidesAll: Bool { group.isClear && !isInverted }
}

struct PreparedTransition: Sendable {
    let transition: any Transition
    let easing: Easing
    /// Of the whole transition, of which only a part may play.
    let span: Range<Rational>
    let end: Rational
    let arguments: [String: Curve<Argument>]

    /// Nil once the transition is over.
    func layers(from old: GroupPlan, to new: [LayerPlan], at time: Rational) -> [LayerPlan]? {
        guard time < end else { return nil }
        let progress = easing.share(at: ((time - span.lowerBound) / span.length).double).clamped(to: 0...1)
        return transition.layers(
            from: LayerPlan(old), to: LayerPlan(GroupPlan(canvas: old.canvas, layers: new)), progress: progress,
            Arguments(arguments.mapValues { $0.value(at: time) }, size: old.canvas))
    }
}
