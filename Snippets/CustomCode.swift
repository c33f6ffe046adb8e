// An effect and an overlay of your own.
import Bipack
import Foundation

struct Posterize: EffectRenderer {
    func apply(to picture: Bitmap, _ input: CustomInput) -> Bitmap {
        let step = UInt8(min(max(input.parameters["step"]?.number ?? 64, 1), 255))
        var result = picture
        result.updatePixels { pixel, _, _ in
            Bitmap.Pixel(
                red: pixel.red / step * step, green: pixel.green / step * step, blue: pixel.blue / step * step,
                alpha: pixel.alpha)
        }
        return result
    }
}

struct TimeBar: OverlayRenderer {
    func draw(_ input: CustomInput) -> Bitmap {
        var bar = Bitmap(width: input.width, height: input.height)
        let filled = Int(input.progress * Double(input.width))
        bar.updatePixels { _, x, _ in x < filled ? Bitmap.Pixel(red: 242, green: 179, blue: 61) : .clear }
        return bar
    }
}

var context = RenderContext()
context.register(Posterize(), as: "posterize")
context.register(TimeBar(), as: "timeBar")

let project = Project {
    Video("demo/media/hills.mp4").effect(CustomEffect("posterize", parameters: ["step": 32]))
    CustomOverlay("timeBar").size(width: "100%", height: 12).position(.bottom)
}
try await project.exportFrame(at: 4, to: URL(filePath: "demo/custom.png"), in: context)
