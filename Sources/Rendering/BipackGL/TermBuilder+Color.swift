import BipackCore

extension TermBuilder {
    func recolored(_ picture: Term, by operations: [ColorOperation]) throws -> Term {
        try fused("multiplied", operations.reduce(fused("straight", picture), applying))
    }

    func recoloredWithGlow(_ picture: Term, by operations: [ColorOperation]) throws -> Term {
        try fused("withAlphaOf", recolored(fused("coveringGlow", picture), by: operations), picture)
    }

    private func applying(to color: Term, _ operation: ColorOperation) throws -> Term {
        let gamma = ColorSpace.Transfer.sdrGamma
        let luma = YCbCrMatrix.bt2020.lumaWeights
        return switch operation {
        case .toLight(.linear), .fromLight(.linear): color
        case .toLight(.sdr): try fused("powered", color, gamma)
        case .fromLight(.sdr): try fused("powered", color, 1 / gamma)
        case .toLight(.pq): try fused("decodedPQ", color, ColorSpace.Transfer.pq.peak)
        case .fromLight(.pq): try fused("encodedPQ", color, ColorSpace.Transfer.pq.peak)
        case .toLight(.hlg): try fused("decodedHLG", color, luma, ColorSpace.Transfer.hlg.peak)
        case .fromLight(.hlg): try fused("encodedHLG", color, luma, ColorSpace.Transfer.hlg.peak)
        case .primaries(let from, let to):
            try fused("transformed", color, from.matrix(to: to), Components.zero, -1e9...1e9)
        case .matrix(let matrix, let offset, let limits): try fused("transformed", color, matrix, offset, limits)
        case .table(let table, let amount): try call("graded", color, table, table.outputsLinearLight, amount)
        case .extendedTable(let table, let amount):
            try call("gradedExtended", color, table, table.outputsLinearLight, amount)
        case .lookUp(let table): try call("lookedUp", color, table)
        }
    }

    private func call(_ function: String, _ color: Term, _ table: ColorTable, _ rest: any OperandConvertible...) throws
        -> Term
    {
        let lattices = try operands(of: table, isCube: false) + operands(of: table, isCube: true)
        return try fused(function, [color.operand] + lattices + rest.map(\.operand))
    }

    /// The list, the size and the axis of a table's curves or of its cube.
    private func operands(of table: ColorTable, isCube: Bool) throws -> [Operand] {
        struct Key: Hashable {
            let table: ColorTable
            let isCube: Bool
        }
        let lattice = isCube ? table.cube : table.curves
        let list = try backend.list(for: Key(table: table, isCube: isCube), count: lattice?.entries.count ?? 0) {
            lattice?.entries ?? []
        }
        let gain = lattice.map { Double($0.size - 1) / ($0.high - $0.low) } ?? .zero
        let axis = ColorMatrix(first: gain, second: -(lattice?.low ?? .zero) * gain, third: .zero)
        return [list.operand, (lattice?.size ?? 0).operand, axis.operand]
    }
}
