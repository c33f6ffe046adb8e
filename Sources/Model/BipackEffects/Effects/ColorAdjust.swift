import BipackCore
import BipackPlan

struct ColorAdjust: Effect {
    let name = "colorAdjust"
    let mayBrighten = true
    let summary = "Changes exposure, tones, brightness, contrast, saturation and white balance."

    var parameters: [Parameter] {
        [brightness, contrast, saturation, temperature, tint, exposure, highlights, shadows]
    }

    private let exposure = Parameter(
        "exposure", .number(-10...10), default: .number(0),
        "In stops of light: 1 doubles it. It acts first, and on HDR footage before the tone map."
    ).withSliderRange(-3...3).addedLater
    private let highlights = Parameter(
        "highlights", .number(-1...1), default: .number(0),
        "Darkens or brightens the light tones. Darkening takes white and HDR's highlights along."
    ).addedLater
    private let shadows = Parameter(
        "shadows", .number(-1...1), default: .number(0),
        "Darkens or brightens the dark tones, and leaves black as it is."
    ).addedLater
    private let tint = Parameter(
        "tint", .number(-1...1), default: .number(0),
        "From green at -1 to magenta at 1, at the same brightness."
    ).addedLater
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
        let stops = arguments.number(exposure)
        return (stops == 0 ? [] : [.exposure(stops)]) + toneSteps(arguments) + matrixSteps(arguments)
    }

    private func toneSteps(_ arguments: Arguments) -> [Step] {
        // The factors are as large as they can be without the curve falling anywhere.
        let lift = arguments.number(shadows) * (arguments.number(shadows) > 0 ? 1.8 : 1)
        let gain = arguments.number(highlights)
        let gainOfWhite = 0.12 * min(0, gain)
        guard lift != 0 || gain != 0 else { return [] }
        let table = ColorTable(name: "tones", curveSize: ColorTable.animatedCurveSize) { value in
            let rest = 1 - value
            return Components(
                repeating: value + value * (lift * rest * rest * rest + (gain * rest + gainOfWhite) * value * value))
        }
        return [.table(table, amount: 1)]
    }

    private func matrixSteps(_ arguments: Arguments) -> [Step] {
        let luma = YCbCrMatrix.bt709.lumaWeights
        let kept = arguments.number(saturation)
        let grey = (1 - kept) * luma
        let saturating = ColorMatrix(
            first: grey + [kept, 0, 0], second: grey + [0, kept, 0], third: grey + [0, 0, kept])

        // White balance is a gain on each channel, as in a camera, so black stays black.
        let filter =
            1 + arguments.number(temperature) * Components(0.16, 0, -0.24) + arguments.number(tint)
            * Components(0.1, -0.1, 0.1)
        let coloring = ColorMatrix(scaling: filter / (filter * luma).sum()) * saturating

        let slope = arguments.number(contrast)
        let lift = 0.5 - 0.5 * slope + arguments.number(brightness)
        let matrix = coloring * ColorMatrix(scaling: Components(repeating: slope))
        return Step.changing(by: matrix, offset: coloring * Components(repeating: lift))
    }
}
