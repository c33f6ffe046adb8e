import BipackCore
import BipackDrawing
import BipackPlan

extension Sheet {
    func keyed(_ keying: Drawing<GLBackend>.Keying) -> Term {
        let key = keying.key
        let coarse = Sheet(keying.coarse.area, on: backend)
        let cells = { coarse.stored(coarse.fused("straight", coarse.term(for: $0)), format: .fourFloats) }
        let maps = KeyMaps(of: cells(keying.cells), plate: keying.plateCells.map(cells), key: key, context: context)
        let guide = { (map: Texture) in
            read(
                TexturePlane(map, grid: .full(at: coarse.area)), mapping: keying.target.mapping(to: keying.coarse),
                shapes: [.linear, .linear])
        }
        let wider = Sheet(area.grown(by: Drawing<GLBackend>.Keying.apron), on: backend)
        let picture = wider.stored(wider.fused("straight", wider.term(for: keying.picture)))
        return fused(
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

    init(of cells: Texture, plate: Texture?, key: DifferenceKey, context: Context) {
        let grids = Grids(cells: cells, key: key, context: context)
        let white = key.clipWhite
        let wedge = key.screen.mixingWedge
        screen = plate ?? grids.screen()
        let covered = grids.coverage(over: screen)
        let depths = grids.map(Term("keyDepths", covered, white))
        let doubts = grids.map(Term("keyDoubts", depths, cells, screen, wedge))
        let samples = grids.map(Term("keySamples", doubts, cells, screen, white))
        subject = grids.filled(samples, doubt: 0.45, fallback: [0.4, 0.4, 0.4, 1])
        bounds = grids.map(
            Term("keyBounds", grids.map(Term("withoutBorderLines", covered)), doubts, key.clipBlack, white))
    }
}

private struct Grids {
    let cells: Texture
    let key: DifferenceKey
    let context: Context

    func map(_ term: Term, size: PixelSize? = nil) -> Texture {
        context.stored(term, size: size ?? cells.size, format: .fourFloats)
    }

    func coverage(over screen: Texture) -> Texture { map(Term("keyCoverage", cells, screen, key.screen.wedge)) }

    func screen() -> Texture {
        let traits = map(Term("keyTraits", cells, key.screen.wedge, key.screen.color))
        let axes: [Point] = [[1, 0], [0, 1], [1, 0], [0, 1]]
        let likeness = axes.reduce(map(Term("keySeeds", traits))) { map(Term("carried", $0, $1)) }
        let first = screen(weights: Term("fetch", likeness))
        return screen(weights: Term("keyBare", likeness, coverage(over: first), key.clipBlack))
    }

    func filled(_ grid: Texture, doubt: Double, fallback: SIMD4<Double>) -> Texture {
        let around =
            grid.size.area == 1
            ? Term("plain", fallback) : doubled(filled(halved(grid), doubt: 0.03, fallback: fallback))
        return map(Term("settled", grid, around, doubt), size: grid.size)
    }

    private func screen(weights: Term) -> Texture {
        let weighted = map(Term("weighted", cells, weights))
        return map(doubled(filled(halved(weighted), doubt: 0.03, fallback: SIMD4(key.screen.color, 1))))
    }

    private func halved(_ grid: Texture) -> Texture {
        let term = Term("enlarged", grid, PixelRect(size: grid.size), Point(0.5, 0.5), Size(2, 2))
        return map(term, size: SampleGrid.quarter.sampleCount(in: grid.size))
    }

    private func doubled(_ grid: Texture) -> Term {
        Term("enlarged", grid, PixelRect(size: grid.size), Point(-0.25, -0.25), Size(0.5, 0.5))
    }
}

extension Wedge: OperandConvertible {
    var operand: Operand { .numbers([SIMD4(lowSide, 0), SIMD4(highSide, 0)]) { "mat2x3(\($0[0]).xyz, \($0[1]).xyz)" } }
}
