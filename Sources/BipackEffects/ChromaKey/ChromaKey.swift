import BipackCore
import BipackPlan

package struct ChromaKey: Effect {
    package let name = "chromaKey"
    package let summary = "Removes a green, blue or other saturated screen."

    package var parameters: [Parameter] { [method, color, clipBlack, clipWhite, despill, threshold, smoothing, view] }

    private let method = Parameter(
        "method", .choice(["difference", "distance"]), default: .choice("difference"),
        "How the screen is told from the subject: difference needs no tuning, distance is GPUImage's key.")
    private let color = Parameter(
        "color", .color, default: .auto,
        "The screen's colour. For the distance method, auto is #00ff00.")
    private let clipBlack = Parameter(
        "clipBlack", .number(0...1), default: .auto,
        "Raise it to clear shadows and noise from the screen; too high eats hair.")
    private let clipWhite = Parameter(
        "clipWhite", .number(0...1), default: .auto,
        "Lower it to make a see-through subject solid; too low hardens the edges.")
    private let despill = Parameter(
        "despill", .number(0...1), default: .number(1),
        "How much of the screen's tint is taken off the subject.")
    private let threshold = Parameter(
        "threshold", .number(0...2), default: .number(0.4),
        "For the distance method: colours this near the screen's vanish.")
    private let smoothing = Parameter(
        "smoothing", .number(0...2), default: .number(0.1),
        "For the distance method: how much further off a colour is fully solid.")
    private let view = Parameter(
        "view", .choice(["result", "matte"]), default: .choice("result"),
        "Shows the keyed picture, or its alpha as opaque grey.")

    package init() {}

    package func steps(_ arguments: Arguments, on subject: EffectSubject) throws -> [Step] {
        let isDistance = arguments[method] == .choice("distance")
        let foreign = isDistance ? [clipBlack, clipWhite, despill] : [threshold, smoothing]
        if let stray = foreign.first(where: arguments.isGiven) {
            throw Problem.invalid(
                stray.name, "does nothing in the \(arguments[method]) method",
                advice: "remove it, or set method to \(isDistance ? "difference" : "distance")")
        }
        let key: Step =
            isDistance ? .distanceKey(distanceKey(arguments)) : .differenceKey(try differenceKey(arguments, subject))
        return arguments[view] == .choice("matte") ? [key, .showAlpha] : [key]
    }

    private func distanceKey(_ arguments: Arguments) -> DistanceKey {
        DistanceKey(
            color: arguments.colorOrAuto(color)?.rgb ?? Components(0, 1, 0),
            threshold: arguments.number(threshold), smoothing: arguments.number(smoothing))
    }

    private func differenceKey(_ arguments: Arguments, _ subject: EffectSubject) throws -> DifferenceKey {
        let (givenBlack, givenWhite) = (arguments.numberOrAuto(clipBlack), arguments.numberOrAuto(clipWhite))
        if let givenBlack, let givenWhite, givenWhite <= givenBlack {
            throw Problem.invalid(clipWhite.name, "\(givenWhite.short) is not above clipBlack, \(givenBlack.short)")
        }
        let needsLooking = [color, clipBlack, clipWhite].contains { arguments[$0] == .auto }
        let analysis = ScreenAnalysis(needsLooking ? try subject.colorSurveys() : [])
        let screen = try screen(arguments, analysis)
        let found = analysis.clipLevels(for: screen)
        // A level that was found gives way to one that was given.
        let black = givenBlack ?? min(found.black, (givenWhite ?? 1) * 0.8)
        let white = givenWhite ?? max(found.white, black + (1 - black) * 0.2)
        return DifferenceKey(screen: screen, clipBlack: black, clipWhite: white, despill: arguments.number(despill))
    }

    private func screen(_ arguments: Arguments, _ analysis: ScreenAnalysis) throws -> Screen {
        let given = arguments.colorOrAuto(color)
        if let screen = (given?.rgb ?? analysis.screenColor()).flatMap(Screen.init(color:)) {
            return screen
        }
        guard let given else {
            throw Problem.invalid(
                color.name, "found no screen in the picture", advice: "give the screen's colour, such as #00b140")
        }
        throw Problem.invalid(
            color.name, "\(given) is too grey to be told from a subject", advice: "give a saturated colour")
    }
}
