import BipackCore
import BipackDrawing
import BipackPlan

extension TermBuilder {
    func keyed(_ keying: Drawing<GLBackend>.Keying) throws -> Term {
        let key = keying.key
        let fine = TermBuilder(keying.coarse.area.doubled.grown(by: 1), on: backend)
        let quarters = { try fine.stored(fine.term(for: $0), format: .fourFloats) }
        let passes = try KeyPasses(
            quarters: quarters(keying.quarters), plate: keying.plateQuarters.map(quarters), key: key, context: context)
        let maps = try passes.maps()
        let guide = { (map: Texture) in
            try read(
                TexturePlane(map, grid: .full(at: keying.coarse.area)),
                mapping: keying.target.mapping(to: keying.coarse),
                shapes: [.linear, .linear])
        }
        let wider = TermBuilder(area.grown(by: Drawing<GLBackend>.Keying.margin), on: backend)
        let picture = try wider.stored(wider.fused("straight", wider.term(for: keying.picture)))
        return try fused(
            "colorDifferenceKey", picture, keying.plate.map(term) ?? Term("plain", SIMD4<Double>.zero),
            guide(maps.screen), guide(maps.subject), guide(maps.bounds), guide(maps.slopes), key.screen.hues,
            key.screen.color, key.despill, Point(key.clipBlack, key.clipWhite), keying.ceiling, keying.sharpensChroma)
    }
}

/// GLSL applies it as `color * hues`.
extension HueRange: OperandConvertible {
    var operand: Operand { .matrix(rows: [lowSide, highSide, ordinary]) }
}
