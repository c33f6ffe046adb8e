import BipackCore
import BipackPlan

struct ColorAdjust: Effect {
    let name = "colorAdjust"
    let summary = "Changes brightness, contrast, saturation and warmth."

    var parameters: [Parameter] { [brightness, contrast, saturation, temperature] }

    private let brightness = Parameter(
        "brightness", .number(-1...1), default: .number(0),
        "Is added to every channel; 1 turns black into white.")
    private let contrast = Parameter(
        "contrast", .number(0...100), default: .number(1),
        "Scales the distance from middle grey."
    ).withSliderRange(0...2)
    private let saturation = Parameter(
        "saturation", .number(0...100), default: .number(1),
        "Scales the distance from the grey of the same luma; 0 is black and white."
    ).withSliderRange(0...2)
    private let temperature = Parameter(
        "temperature", .number(-1...1), default: .number(0),
        "From cool blue at -1 to warm amber at 1, at the same brightness.")

    func steps(_ arguments: Arguments) -> [Step] {
        let luma = YCbCrMatrix.bt709.lumaWeights
        let kept = arguments.number(saturation)
        let grey = (1 - kept) * luma
        let saturating = ColorMatrix(
            first: grey + [kept, 0, 0], second: grey + [0, kept, 0], third: grey + [0, 0, kept])

        // White balance is a gain on each channel, as in a camera, so black stays black.
        let filter = 1 + arguments.number(temperature) * Components(0.16, 0, -0.24)
        let coloring = ColorMatrix(scaling: filter / (filter * luma).sum()) * saturating

        let slope = arguments.number(contrast)
        let lift = 0.5 - 0.5 * slope + arguments.number(brightness)
        let matrix = coloring * ColorMatrix(scaling: Components(repeating: slope))
        return Step.changing(by: matrix, offset: coloring * Components(repeating: lift))
    }
}
