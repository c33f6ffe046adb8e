import BipackCore
import BipackDrawing
import BipackPlan

extension Sheet {
    func keyed(_ keying: Drawing<GLBackend>.Keying) throws -> Term {
        let key = keying.key
        let coarse = Sheet(keying.coarse.area, on: backend)
        let cells = { try coarse.stored(coarse.fused("straight", coarse.term(for: $0)), format: .fourFloats) }
        let maps = try KeyMaps(of: cells(keying.cells), plate: keying.plateCells.map(cells), key: key, context: context)
        let guide = { (map: Texture) in
            try read(
                TexturePlane(map, grid: .full(at: coarse.area)), mapping: keying.target.mapping(to: keying.coarse),
                shapes: [.linear, .linear])
        }
        let wider = Sheet(area.grown(by: Drawing<GLBackend>.Keying.apron), on: backend)
        let picture = try wider.stored(wider.fused("straight", wider.term(for: keying.picture)))
        return try fused(
            "differenceKey", picture, keying.plate.map(term) ?? guide(maps.screen), guide(maps.subject),
            guide(maps.bounds), key.screen.wedge, key.despill * key.screen.tint, Point(key.clipBlack, key.clipWhite))
    }
}

/// The maps of the CPU renderer's type of this name, which says why each step is taken, as a chain of small passes.
private struct KeyMaps {
    let screen: Texture
    let subject: Texture
    /// The presence and the core.
    let bounds: Texture

    init(of cells: Texture, plate: Texture?, key: DifferenceKey, context: Context) throws {
    let grids = Grids(cells: cells, key: key, context: context)
        let white = key.clipWhite
        let wedge = key.screen.mixingWedge
        screen = try plate ?? grids.screen()
        let covered = try grids.coverage(over: screen)
        let depths = try grids.map(Term("keyDepths", covered, white))
        let doubts = try grids.map(Term("keyDoubts", depths, cells, screen, wedge))
        let samples = try grids.map(Term("keySamples", doubts, cells, screen, white))
        subject = try grids.filled(samples, doubt: 0.45, fallback: [0.4, 0.4, 0.4, 1])
        bounds = try grids.map(
            Term("keyBounds", grids.map(Term("withoutBorderLines", covered)), doubts, key.clipBlack, white))
    }
}

private struct Grids {
    let cells: Texture
    let key: DifferenceKey
    let context: Context

    func map(_ term: Term, size: PixelSize? = nil) throws -> Texture {
        try context.stored(term, size: size ?? cells.size, format: .fourFloats)
    }

    func coverage(over screen: Texture) throws -> Texture { try map(Term("keyCoverage", cells, screen, key.screen.wedge)) }

    func screen() throws -> Texture {
        let traits = try map(Term("keyTraits", cells, key.screen.wedge, key.screen.color))
        let axes: [Point] = [[1, 0], [0, 1], [1, 0], [0, 1]]
        let likeness = try axes.reduce(map(Term("keySeeds", traits))) { try map(Term("carried", $0, $1)) }
        let first = try screen(weights: Term("fetch", likeness))
        return try screen(weights: Term("keyBare", likeness, coverage(over: first), key.clipBlack))
    }

    func filled(_ grid: Texture, doubt: Double, fallback: SIMD4<Double>) throws -> Texture {
        let around =
            try grid.size.area == 1
            ? Term("plain", fallback) : doubled(filled(halved(grid), doubt: 0.03, fallback: fallback))
        return try map(Term("settled", grid, around, doubt), size: grid.size)
    }

    private func screen(weights: Term) throws -> Texture {
        let weighted = try map(Term("weighted", cells, weights))
        return try map(doubled(filled(halved(weighted), doubt: 0.03, fallback: SIMD4(key.screen.color, 1))))
    }

    private func halved(_ grid: Texture) throws -> Texture {
        let term = Term("enlarged", grid, PixelRect(size: grid.size), Point(0.5, 0.5), Size(2, 2))
        return try map(term, size: SampleGrid.quarter.sampleCount(in: grid.size))
    }

    private func doubled(_ grid: Texture) -> Term {
        Term("enlarged", grid, PixelRect(size: grid.size), Point(-0.25, -0.25), Size(0.5, 0.5))
    }
}

extension Wedge: OperandConvertible {
    var operand: Operand { .numbers([SIMD4(lowSide, 0), SIMD4(highSide, 0)]) { "mat2x3(\($0[0]).xyz, \($0[1]).xyz)" } }
}
