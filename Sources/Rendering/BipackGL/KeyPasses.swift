import BipackCore
import BipackKernelInterface
import BipackPlan

private typealias K = KeyMapTuning

/// Makes the same maps as the CPU renderer's `KeyMaps`, by a chain of small passes over a frame's cells.
struct KeyPasses {
    struct Maps {
        /// What is added to the plate, or to black if there is none. The alpha of the shadows that are kept is in w.
        let screen: Texture
        let subject: Texture
        /// The presence in x, the core in y, and the interior in z.
        let bounds: Texture
        /// Of R − Y in x, and of B − Y in y.
        let slopes: Texture
    }

    private let key: ColorDifferenceKey
    private let context: Context
    private let cells: Texture
    /// The texture in x, the variance in y, and the covariances in z and w.
    private let details: Texture
    private let plate: Texture?

    private var hues: HueRange { key.screen.hues }
    private var platesColor: Term { plate.map { Term("fetch", $0) } ?? Term("plain", SIMD4<Double>.zero) }

    /// - Parameter quarters: Two pixels each way for each cell, and one more on every side. The plate is the same.
    init(quarters: Texture, plate: Texture?, key: ColorDifferenceKey, context: Context) throws {
        let size = PixelSize(quarters.size.width / 2 - 1, quarters.size.height / 2 - 1)
        let stored = { try context.stored($0, size: size, format: .fourFloats) }
        self.key = key
        self.context = context
        self.plate = try plate.map { try stored(Term("keyCells", $0)) }
        cells = try stored(Term("keyCells", quarters))
        details = try stored(Term("keyDetails", quarters, key.screen.brightness, key.noise))
    }

    func maps() throws -> Maps {
        let bareness = try bareness()
        let bare = try screenColors { try inpainted(known(by: Term("fetch", bareness)), K.screenSmoothing, $0) }
        let coverage = try map(Term("keyCoverage", cells, bare, hues, key.screen.color))
        let interior = try map(Term("keyInterior", coverage, key.clipWhite))
        let solid = try map(Term("keySolid", interior, coverage))
        let grey = Components(repeating: Double(K.fallbackGrey))
        let solidColors = try map(Term("weighted", Term("fetch", cells), Term("fetch", solid)))
        let near = try smoothlyInpainted(solidColors, K.solidSmoothing, grey)
        let guesses = try map(Term("keyGuesses", near, coverage, details, key.screen.color))
        let shade = try nearShade(on: bare)
        let changes = Term("keyLevelChanges", cells, bare, guesses, coverage, bareness, details, shade, key.noise)
        let change = try smoothlyInpainted(map(changes), K.shadowSmoothing, .zero)
        let behind = try map(Term("keyShadedScreen", bare, change, bareness))
        let samples = try map(Term("keySubjectSamples", cells, behind, guesses, solid, hues, key.screen.color))
        let withoutLines = try map(Term("withoutBorderLines", coverage))
        return try Maps(
            screen: map(Term("keyScreen", behind, platesColor, lit(behind, bareness: bareness), key.shadows)),
            subject: map(Term("keySubject", smoothlyInpainted(samples, K.subjectSmoothing, grey))),
            bounds: map(Term("keyBounds", withoutLines, solid, key.clipBlack)),
            slopes: map(Term("keySlopes", details)))
    }

    private func bareness() throws -> Texture {
        let measures = try map(Term("keyMeasures", cells, hues, key.screen.color))
        let axes: [Point] = [[1, 0], [0, 1], [1, 0], [0, 1]]
        let reached = try axes.reduce(map(Term("keySeeds", measures))) { try map(Term("floodFilled", $0, $1)) }
        let inner = try known(by: Term("eroded", reached, 1.0))
        let rough = try screenColors { try smoothlyInpainted(inner, K.roughScreenSmoothing, $0) }
        return try map(Term("keyBareness", reached, cells, rough, details, hues))
    }

    private func known(by weight: Term) throws -> Texture {
        try map(Term("weighted", Term("less", Term("fetch", cells), platesColor), weight))
    }

    private func screenColors(_ inpaint: (_ fallback: Components) throws -> Term) throws -> Texture {
        try map(Term("keySum", inpaint(plate == nil ? key.screen.color : .zero), platesColor))
    }

    private func nearShade(on screen: Texture) throws -> Term {
        let half = try halved(map(Term("keyLuma", screen)))
        let lumas = try halved(half)
        let small = { try map($0, size: lumas.size) }
        let lit = try Term("smoothed", small(Term("dilated", lumas, 3.0)))
        let deepest = try small(Term("dilated", small(Term("keyShade", lumas, lit)), 2.0))
        let shade = try small(Term("smoothed", small(Term("smoothed", deepest))))
        return try doubled(map(doubled(shade), size: half.size))
    }

    /// The screen's colour without shadows.
    private func lit(_ screen: Texture, bareness: Texture) throws -> Term {
        guard plate == nil, key.shadows > 0 else { return platesColor }
        let samples = try map(Term("keyLitSamples", screen, bareness, key.screen.color))
        return try smoothlyInpainted(samples, K.lightSmoothing, key.screen.color)
    }

    // MARK: As the CPU renderer's `WeightedGrids`, with the weight in w

    private func inpainted(_ grid: Texture, _ smoothing: K.Smoothing, _ fallback: Components) throws -> Term {
        let around =
            try grid.size.area == 1
            ? Term("plain", SIMD4(fallback, 1))
            : smoothlyInpainted(grid, (smoothing.coarser, smoothing.coarser), fallback)
        return Term("inpainted", grid, around, Double(smoothing.own))
    }

    private func smoothlyInpainted(_ grid: Texture, _ smoothing: K.Smoothing, _ fallback: Components) throws -> Term {
        let half = try halved(grid)
        return try doubled(map(inpainted(half, smoothing, fallback), size: half.size))
    }

    private func doubled(_ grid: Texture) -> Term {
        Term("enlarged", grid, PixelRect(size: grid.size), Point(-0.25, -0.25), Size(0.5, 0.5))
    }

    private func halved(_ grid: Texture) throws -> Texture {
        let term = Term("enlarged", grid, PixelRect(size: grid.size), Point(0.5, 0.5), Size(2, 2))
        return try map(term, size: SampleGrid.quarter.sampleCount(in: grid.size))
    }

    private func map(_ term: Term, size: PixelSize? = nil) throws -> Texture {
        try context.stored(term, size: size ?? cells.size, format: .fourFloats)
    }
}
