import BipackCore
import BipackPlan

package struct ChromaKey: Effect {
    /// The argument with which it shows its matte.
    package static let matteView = (name: "view", value: Argument.choice("matte"))

    package let name = "chromaKey"
    package let summary = "Removes a green, blue or other saturated screen."

    package var parameters: [Parameter] {
        [
            method, color, clipBlack, clipWhite, despill, shadows, surround, holdout, choke, feather, plate, threshold,
            smoothing, view,
        ]
    }

    private let method = Parameter(
        "method", .choice(["difference", "distance"]), default: .choice("difference"),
        "How the screen is told from the subject: difference needs no tuning, distance is GPUImage's key.")
    private let color = Parameter(
        "color", .color, default: .auto,
        "The screen's colour. For the distance method, auto is #00ff00.")
    private let clipBlack = Parameter(
        "clipBlack", .number(0...1), default: .auto,
        "Raise it to clear marks and noise from the screen; too high eats hair."
    ).only(where: "method", is: "difference")
    private let clipWhite = Parameter(
        "clipWhite", .number(0...1), default: .auto,
        "Lower it to make a see-through subject solid; too low hardens the edges."
    ).only(where: "method", is: "difference")
    private let despill = Parameter(
        "despill", .number(0...1), default: .number(1),
        "How much of the screen's tint is taken off the subject."
    ).only(where: "method", is: "difference")
    private let shadows = Parameter(
        "shadows", .number(0...1), default: .number(0),
        "How much of the shadows on the screen is kept, as transparent black."
    ).only(where: "method", is: "difference").addedLater
    private let surround = Parameter(
        "surround", .choice(["keep", "remove"]), default: .choice("keep"),
        "Whether the room goes too: what lies around the screen or reaches into it, as lamps and stands do."
    ).addedLater
    private let holdout = Parameter(
        "holdout", .mask, default: .absent,
        "A mask, written like a layer's, in which the picture stays opaque and keeps its colour."
    ).addedLater
    private let choke = Parameter(
        "choke", .signedLength, default: .length(.zero),
        "Eats this far into the subject's edge; below 0 it grows."
    ).withSliderRange(-10...10)
    private let feather = Parameter(
        "feather", .length, default: .length(.zero),
        "Softens the edge, as a blur of this radius would."
    ).withSliderRange(0...10)
    private let plate = Parameter(
        "plate", .file, default: .auto,
        "A picture of the empty screen from the same fixed camera, for creases and marks."
    ).only(where: "method", is: "difference")
    private let threshold = Parameter(
        "threshold", .number(0...2), default: .number(0.4),
        "For the distance method: colours this near the screen's vanish."
    ).only(where: "method", is: "distance").withSliderRange(0...1)
    private let smoothing = Parameter(
        "smoothing", .number(0...2), default: .number(0.1),
        "For the distance method: how much further off a colour is fully solid."
    ).only(where: "method", is: "distance").withSliderRange(0...1)
    private let view = Parameter(
        matteView.name, .choice(["result", "matte"]), default: .choice("result"),
        "Shows the keyed picture, or its alpha as opaque grey.")

    package init() {}

    package func resolve(_ arguments: Arguments, on resources: EffectResources) throws -> [String: Argument] {
        let isDistance = arguments.name(method) == "distance"
        let foreign = parameters.filter { $0.condition.map { $0.choice != arguments.name(method) } ?? false }
        if let stray = foreign.first(where: arguments.isGiven) {
            throw Problem.invalid(
                stray.name, "does nothing in the \(arguments.name(method)) method",
                advice: "remove it, or set method to \(isDistance ? "difference" : "distance")")
        }
        let found = try isDistance ? [color.name: .color(Color(hex: 0x00FF00))] : findScreen(arguments, resources)
        var resolved = found.filter { name, _ in parameters.contains { $0.name == name && arguments[$0] == .auto } }
        if arguments[plate] != .auto {
            resolved[plate.name] = .picture(try within(plate.name) { try resources.picture(arguments.name(plate)) })
        }
        return resolved
    }

    package func steps(_ arguments: Arguments) -> [Step] {
        let rgb = arguments.color(color).rgb
        let scope = KeyScope(holdout: arguments.mask(holdout), removesSurround: arguments.name(surround) == "remove")
        var steps: [Step] = []
        if arguments.name(method) == "distance" {
            var key = DistanceKey(
                color: rgb, threshold: arguments.number(threshold), smoothing: arguments.number(smoothing))
            key.scope = scope
            steps.append(.distanceKey(key))
        } else if let screen = KeyScreen(color: rgb) {
            var key = ColorDifferenceKey(
                screen: screen, plate: arguments.picture(plate), clipBlack: arguments.number(clipBlack),
                clipWhite: arguments.number(clipWhite),
                despill: arguments.number(despill))
            key.shadows = arguments.number(shadows)
            key.scope = scope
            steps.append(.colorDifferenceKey(key))
        }
        if arguments.length(choke) != 0 || arguments.length(feather) > 0 {
            steps.append(.refineEdge(choke: arguments.length(choke), feather: arguments.length(feather)))
        }
        return steps + (arguments.name(view) == "matte" ? [.showAlpha] : [])
    }

    private func findScreen(_ arguments: Arguments, _ resources: EffectResources) throws -> [String: Argument] {
        let given = { (level: Parameter) in arguments[level] == .auto ? nil : arguments.number(level) }
        let givenBlack = given(clipBlack)
        let givenWhite = given(clipWhite)
        if let givenBlack, let givenWhite, givenWhite <= givenBlack {
            throw Problem.invalid(clipWhite.name, "\(givenWhite.short) is not above clipBlack, \(givenBlack.short)")
        }
        let needsLooking = [color, clipBlack, clipWhite].contains { arguments[$0] == .auto }
        let analysis = ScreenAnalysis(needsLooking ? try resources.sampledFrames() : [])
        let screen = try screen(arguments, analysis)
        var found = analysis.clipLevels(for: screen)
        if arguments[plate] != .auto {
            // The plate has the creases, and only the noise of both pictures is left.
            found.black = 0.06
        }
        // A level that the project gives takes priority. Found levels are rounded as they are printed, so that writing
        // them into the project changes nothing.
        let black = givenBlack ?? (1000 * min(found.black, (givenWhite ?? 1) * 0.8)).rounded() / 1000
        let white = givenWhite ?? (1000 * max(found.white, black + (1 - black) * 0.2)).rounded() / 1000
        return [
            color.name: .color(Color(rgb: screen.color)), clipBlack.name: .number(black),
            clipWhite.name: .number(white),
        ]
    }

    private func screen(_ arguments: Arguments, _ analysis: ScreenAnalysis) throws -> KeyScreen {
        let given = arguments[color] == .auto ? nil : arguments.color(color)
        if let screen = (given?.rgb ?? analysis.screenColor()).flatMap(KeyScreen.init(color:)) {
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
