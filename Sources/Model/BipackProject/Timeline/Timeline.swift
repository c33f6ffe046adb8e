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
    package internal(set) var background: Color
    package let frameCount: Int
    /// False if nothing says how long the project is, so that only single pictures of it can be drawn.
    package let hasDuration: Bool
    /// Whether any is enabled.
    package let hasLayers: Bool
    package let mix: MixPlan
    /// Every file that the project reads.
    package let files: Set<String>
    package var media: KnownMedia
    package let autoValues: [AutoValue]
    /// The user's own code that it needs.
    package let customReferences: [CustomReference]
    package let shaders: [Shader]
    package let overview: TimelineOverview
    var root: PreparedGroup

    /// In the project's own pixels, whatever the size of the output.
    package var canvas: Size { root.canvas }

    /// In seconds.
    package func span(of frames: Range<Int>) -> Range<Rational> {
        rate.instant(ofFrame: frames.lowerBound)..<rate.instant(ofFrame: frames.upperBound)
    }

    /// Of its frames, in seconds.
    package var duration: Rational { rate.instant(ofFrame: frameCount) }

    /// In seconds. A percentage is of the project's duration.
    package func time(of moment: Moment) -> Rational {
        switch moment {
        case .afterStart(let time): time.seconds(at: projectRate, of: duration)
        case .beforeEnd(let time): max(0, duration - time.seconds(at: projectRate, of: duration))
        }
    }

    /// The middle frames of so many equal stretches.
    package func frames(spreadEvenly count: Int) -> [Int] {
        (0..<count).map { (2 * $0 + 1) * frameCount / (2 * count) }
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
