import BipackCore
import BipackEffects
import BipackPlan

/// A prepared project, with every default, length and size worked out. It turns a frame's number into that frame's
/// plan.
package struct Timeline: Sendable {
    /// What an `auto` turned out to be.
    package struct AutoValue: Sendable {
        /// The effect's path, such as `layers[1].effects[0]`.
        package let effect: String
        package let parameter: String
        package let value: Argument
    }

    /// Of the output.
    package var size: PixelSize
    package let rate: FrameRate
    /// What a time in frames counts in. An export may have another rate.
    package let projectRate: FrameRate
    package let workingSpace: ColorSpace
    /// Of the output.
    package var color = ColorDescription.sdr
    /// It holds for an output in the working space.
    package let hdr: HDRMetadata
    package let annotations: Annotations
    package let background: Color
    package let frameCount: Int
    /// False if nothing says how long the project is, so that only single pictures of it can be drawn.
    package let hasDuration: Bool
    /// Whether any is enabled.
    package let hasLayers: Bool
    package let mix: MixPlan
    /// Every file that the project reads.
    package let files: Set<String>
    package let autoValues: [AutoValue]
    /// The user's own code that it needs.
    package let customReferences: [CustomReference]
    package let shaders: [Shader]
    package let overview: TimelineOverview
    let root: PreparedGroup

    /// In the project's own pixels, whatever the size of the output.
    package var canvas: Size { root.canvas }

    /// In seconds.
    package func span(of frames: Range<Int>) -> Range<Rational> {
        rate.instant(ofFrame: frames.lowerBound)..<rate.instant(ofFrame: frames.upperBound)
    }

    package func plan(ofFrame frame: Int) -> FramePlan {
        let context = PlanningContext(
            frame: frame, time: rate.instant(ofFrame: frame), density: (size.size / root.canvas).max())
        let group = root.plan(at: context, background: background)
        return FramePlan(size: size, color: color, workingSpace: workingSpace, root: group).simplified()
    }
}

/// The frame that is being planned, and the scale at which the current canvas will be shown.
struct PlanningContext {
    let frame: Int
    let time: Rational
    /// Output pixels for each unit of the canvas.
    var density: Double
    /// Whether the canvas itself may be moving.
    var isMoving = false
}

/// The layers of one canvas.
struct PreparedGroup: Sendable {
    let canvas: Size
    let layers: [PreparedLayer]
    /// Each layer's frames, kept in a separate array so that skipping thousands of hidden layers is quick.
    private let frames: [Range<Int>]

    init(canvas: Size, layers: [PreparedLayer]) {
        self.canvas = canvas
        self.layers = layers
        frames = layers.map(\.frames)
    }

    func plan(at context: PlanningContext, background: Color = .transparent) -> GroupPlan {
        var group = GroupPlan(canvas: canvas, background: background, layers: [])
        for index in frames.indices where frames[index].contains(context.frame) {
            let layer = layers[index]
            if case .adjustment = layer.content {
                group = layer.adjusting(group, at: context)
                continue
            }
            let own = layer.plan(at: context).map { [$0] } ?? []
            if let joined = layer.transition?.layers(from: group, to: own, at: context.time) {
                group.layers = joined
            } else {
                group.layers += own
            }
        }
        return group
    }

    /// The most steps that a picture can pass on its way out of this group. Renderers recurse that deep.
    var effectsInARow: Int {
        let own = layers.map { layer in
            if case .group(let inner) = layer.content {
                inner.effectsInARow + layer.effects.count
            } else {
                layer.effects.count
            }
        }
        let changes = layers.flatMap { layer -> [(frame: Int, change: Int)] in
            let transitionSteps = layer.transition == nil ? 0 : 1
            let weight = if case .adjustment = layer.content { layer.effects.count + 1 } else { transitionSteps }
            return [(layer.frames.lowerBound, weight), (layer.frames.upperBound, -weight)]
        }
        var wrapped = 0
        var most = 0
        for (_, change) in changes.sorted(by: <) {
            wrapped += change
            most = max(most, wrapped)
        }
        return (own.max() ?? 0) + most
    }
}

struct PreparedTransition: Sendable {
    let transition: any Transition
    let easing: Easing
    let span: Range<Rational>
    let arguments: [String: Curve<Argument>]

    /// Nil once the transition is over.
    func layers(from old: GroupPlan, to new: [LayerPlan], at time: Rational) -> [LayerPlan]? {
        guard time < span.upperBound else { return nil }
        let progress = easing.share(at: ((time - span.lowerBound) / span.length).double).clamped(to: 0...1)
        return transition.layers(
            from: LayerPlan(old), to: LayerPlan(GroupPlan(canvas: old.canvas, layers: new)), progress: progress,
            Arguments(arguments.mapValues { $0.value(at: time) }, size: old.canvas))
    }
}
