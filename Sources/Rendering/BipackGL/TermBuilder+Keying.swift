import BipackCore
import BipackDrawing
import BipackKernelInterface
import BipackPlan

private typealias K = KeyMapTuning

extension TermBuilder {
    func keyed(_ keying: Drawing<GLBackend>.Keying) throws -> Term {
        let key = keying.key
        let coarse = TermBuilder(keying.coarse.area, on: backend)
        let cells = { try coarse.stored(coarse.fused("straight", coarse.term(for: $0)), format: .fourFloats) }
        let maps = try KeyMaps(of: cells(keying.cells), plate: keying.plateCells.map(cells), key: key, context: context)
        let guide = { (map: Texture) in
            try read(
                TexturePlane(map, grid: .full(at: coarse.area)), mapping: keying.target.mapping(to: keying.coarse),
                shapes: [.linear, .linear])
        }
        let wider = TermBuilder(area.grown(by: Drawing<GLBackend>.Keying.margin), on: backend)
        let picture = try wider.stored(wider.fused("straight", wider.term(for: keying.picture)))
        return try fused(
            "colorDifferenceKey", picture, keying.plate.map(term) ?? guide(maps.screen), guide(maps.subject),
            guide(maps.bounds), key.screen.hues, key.despill * key.screen.tint, Point(key.clipBlack, key.clipWhite),
            keying.ceiling)
    }
}

/// The same maps as the CPU renderer's `KeyMaps`, made by a chain of small passes.
private struct KeyMaps {
    let screen: Texture
    let subject: Texture
    /// The presence in x, and the core in y.
    let bounds: Texture

    init(of cells: Texture, plate: Texture?, key: ColorDifferenceKey, context: Context) throws {
        let passes = CellPasses(cells: cells, key: key, context: context)
        let white = key.clipWhite
        screen = try plate ?? passes.screenMap()
        let coverage = try passes.coverage(over: screen)
        let interior = try passes.map(Term("keyInterior", coverage, white))
        let strict = try passes.map(Term("keyStrictCoverage", interior, cells, screen, key.screen.mixingHues))
        let samples = try passes.map(Term("keySubjectSamples", strict, cells, screen, white))
        subject = try passes.inpainted(
            samples, smoothing: K.subjectSmoothing, fallback: SIMD4<Double>(K.fallbackSubject))
        let withoutLines = try passes.map(Term("withoutBorderLines", coverage))
        bounds = try passes.map(Term("keyBounds", withoutLines, strict, key.clipBlack, white))
    }
}

/// The passes over a frame's cells.
private struct CellPasses {
    let cells: Texture
    let key: ColorDifferenceKey
    let context: Context

    func map(_ term: Term, size: PixelSize? = nil) throws -> Texture {
        try context.stored(term, size: size ?? cells.size, format: .fourFloats)
    }

    func coverage(over screen: Texture) throws -> Texture {
        try map(Term("keyCoverage", cells, screen, key.screen.hues))
    }

    func screenMap() throws -> Texture {
        let measures = try map(Term("keyMeasures", cells, key.screen.hues, key.screen.color))
        let axes: [Point] = [[1, 0], [0, 1], [1, 0], [0, 1]]
        let weights = try axes.reduce(map(Term("keySeeds", measures))) { try map(Term("floodFilled", $0, $1)) }
        let first = try screenMap(weights: Term("fetch", weights))
        return try screenMap(weights: Term("keyBareScreen", weights, coverage(over: first), key.clipBlack))
    }

    func inpainted(_ grid: Texture, smoothing: Float, fallback: SIMD4<Double>) throws -> Texture {
        let coarser = { try doubled(inpainted(halved(grid), smoothing: K.screenSmoothing, fallback: fallback)) }
        let around = try grid.size.area == 1 ? Term("plain", fallback) : coarser()
        return try map(Term("inpainted", grid, around, Double(smoothing)), size: grid.size)
    }

    private func screenMap(weights: Term) throws -> Texture {
        let weighted = try map(Term("weighted", cells, weights))
        let coarse = try inpainted(halved(weighted), smoothing: K.screenSmoothing, fallback: SIMD4(key.screen.color, 1))
        return try map(doubled(coarse))
    }

    private func halved(_ grid: Texture) throws -> Texture {
        let term = Term("enlarged", grid, PixelRect(size: grid.size), Point(0.5, 0.5), Size(2, 2))
        return try map(term, size: SampleGrid.quarter.sampleCount(in: grid.size))
    }

    private func doubled(_ grid: Texture) -> Term {
        Term("enlarged", grid, PixelRect(size: grid.size), Point(-0.25, -0.25), Size(0.5, 0.5))
    }
}

extension HueRange: OperandConvertible {
    var operand: Operand { .numbers([SIMD4(lowSide, 0), SIMD4(highSide, 0)]) { "mat2x3(\($0[0]).xyz, \($0[1]).xyz)" } }
}
