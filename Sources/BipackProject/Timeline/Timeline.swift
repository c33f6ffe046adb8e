import BipackCore
import BipackPlan

/// A project with every default, length and box settled. It turns a frame's number into that frame's plan.
package struct Timeline: Sendable {
    package let size: PixelSize
    package let rate: FrameRate
    package let background: Color
    package let frameCount: Int
    /// False if nothing says how long the project is, so that only single pictures of it can be drawn.
    package let hasDuration: Bool
    package let mix: MixPlan
    /// Every file that the project reads.
    package let files: Set<String>
    let pictures: [PictureLayer]

    package func plan(ofFrame frame: Int) -> FramePlan {
        let showing = pictures.indices.filter { pictures[$0].frames.contains(frame) }
        let layers = showing.map { pictures[$0].plan(ofFrame: frame, rate: rate) }
        return FramePlan(size: size, background: background, layers: layers).simplified()
    }
}

/// A layer that shows something, ready to be planned at any frame.
struct PictureLayer: Sendable {
    enum Content: Sendable {
        case solid(Color)
        case footage(Footage)
    }

    struct TimedSteps: Sendable {
        let frames: Range<Int>
        let steps: [Step]
    }

    let frames: Range<Int>
    let clock: SourceClock
    let content: Content
    let matte: (footage: Footage, settings: MatteSource)?
    let resolution: PixelSize
    let effects: [TimedSteps]
    let placement: Placement
    let opacity: Double

    func plan(ofFrame frame: Int, rate: FrameRate) -> LayerPlan {
        let time = rate.instant(ofFrame: frame)
        let shown: LayerPlan.Content =
            switch content {
            case .solid(let color): .solid(color)
            case .footage(let footage): .frame(footage.frame(at: time, clock: clock))
            }
        let matteStep = matte.map { footage, settings in
            Step.matte(
                Matte(
                    frame: footage.frame(at: time, clock: clock), channel: settings.channel,
                    isInverted: settings.isInverted, isPremultiplied: settings.isPremultiplied))
        }
        let steps = (matteStep.map { [$0] } ?? []) + effects.filter { $0.frames.contains(frame) }.flatMap(\.steps)
        return LayerPlan(content: shown, resolution: resolution, steps: steps, placement: placement, opacity: opacity)
    }
}
