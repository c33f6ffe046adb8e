import BipackCore
import BipackDrawing
import BipackKernelInterface

/// A table's cube with its results in Y′CbCr, as one `CellCube` for each plane.
final class PlaneCubes {
    private let cells: UnsafeMutableBufferPointer<CellCube.Cell>
    private let size: Int

    var luma: CellCube { cube(0) }
    var blue: CellCube { cube(1) }
    var red: CellCube { cube(2) }

    init(_ lattice: ColorTable.Lattice, fromRGB: ColorMatrix) {
        size = lattice.size
        cells = .allocate(capacity: 3 * lattice.entries.count)
        for (plane, row) in [fromRGB.first, fromRGB.second, fromRGB.third].enumerated() {
            let weights = SIMD4(SIMD3<Float>(row), 0) * CellCube.one
            fill(plane, from: lattice.entries.map { Int16(clamping: Int(($0 * weights).sum().rounded())) })
        }
    }

    deinit { cells.deallocate() }

    private func cube(_ plane: Int) -> CellCube {
        CellCube(cells: cells.baseAddress! + plane * size * size * size, size: size)
    }

    private func fill(_ plane: Int, from values: [Int16]) {
        for index in values.indices {
            // The corners beyond the cube's end have no weight.
            let red = index % size < size - 1 ? 1 : 0
            let green = index / size % size < size - 1 ? size : 0
            let blue = index / size / size < size - 1 ? size * size : 0
            cells[plane * values.count + index] = CellCube.Cell(
                values[index + red + green + blue], values[index], values[index + red], values[index + green + blue],
                values[index + green], values[index + red + blue], values[index + blue], values[index + red + green])
        }
    }
}

extension CPUBackend {
    private struct CubeKey: Hashable {
        let table: ColorTable
        let layout: PlaneLayout
    }

    func cubes(of table: ColorTable, for layout: PlaneLayout) -> PlaneCubes {
        guard let cube = table.cube, case .ycbcr420(let matrix) = layout else {
            preconditionFailure("only a cube is looked up in planes")
        }
        return cache.value(for: CubeKey(table: table, layout: layout), pixels: 6 * cube.entries.count) {
            PlaneCubes(cube, fromRGB: matrix.fromRGB)
        }
    }
}
