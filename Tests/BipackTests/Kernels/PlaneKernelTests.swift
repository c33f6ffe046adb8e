import BipackCore
import BipackKernelInterface
import BipackKernels
import Foundation
import Testing

/// The kernels that work on the planes of video, and on the edges of shapes.
@Suite struct PlaneKernelTests {
    @Test(arguments: InstructionSet.runnable)
    func sampleAPlane(set: InstructionSet) throws {
        try Trial.everyWidth(set) { trial in
            let rows = trial.random.int(1...5)
            let bytes = trial.samples(UInt8.self, height: rows)
            let words = trial.samples(UInt16.self, height: rows)
            let u = Ramp(start: -1.25, xStep: 1.125, yStep: 0.375)
            let v = Ramp(start: -0.5, xStep: 0.1875, yStep: 1.5)
            func expected(_ samples: [[Double]], _ x: Int, _ y: Int) -> Double {
                let place = { (ramp: Ramp, last: Int) in
                    modf(
                        Double(ramp.start + ramp.xStep * Float(x) + ramp.yStep * Float(y)).clamped(to: 0...Double(last))
                    )
                }
                let last = samples[0].count - 1
                let (column, right) = place(u, last)
                let (row, down) = place(v, rows - 1)
                let between = samples.map { $0[Int(column)].mixed(with: $0[min(last, Int(column) + 1)], share: right) }
                return between[Int(row)].mixed(with: between[min(rows - 1, Int(row) + 1)], share: down)
            }
            let scratch = trial.floats(height: 3)
            let result = trial.floats()
            trial.kernels.sample(
                bytes.block, SampleCoding(zero: 16, span: 219), u: u, v: v, scratch: scratch.block, into: result.block)
            let ofBytes = bytes.rows.map { $0.map { (Double($0) - 16) / 219 } }
            result.expect(within: 1e-4) { expected(ofBytes, $0, $1) }
            trial.kernels.sample(
                words.block, SampleCoding(zero: 0, span: 65535), u: u, v: v, scratch: scratch.block, into: result.block)
            let ofWords = words.rows.map { $0.map { Double($0) / 65535 } }
            result.expect(within: 1e-4) { expected(ofWords, $0, $1) }
            #expect(scratch.isIntact)
        }
    }

    /// Each cell holds the product of its corner's coordinates, of which tetrahedra give the smallest part.
    @Test(arguments: InstructionSet.runnable)
    func lookUpPlanes(set: InstructionSet) throws {
        let matrix = YCbCrMatrix.bt709.toRGB
        let weights = ChromaWeights(red: matrix.first, green: matrix.second, blue: matrix.third)
        let steps: [SIMD3<Int>] = [
            [1, 1, 1], [0, 0, 0], [1, 0, 0], [0, 1, 1], [0, 1, 0], [1, 0, 1], [0, 0, 1], [1, 1, 0],
        ]
        func entry(_ corner: SIMD3<Int>) -> Double {
            Double((corner.x * 7 + corner.y * corner.z * 3 + corner.y) % 11) / 10 - 0.3
        }
        let cells = (0..<27).map { index in
            CellCube.Cell(steps.map { Int16((entry([index % 3, index / 3 % 3, index / 9] &+ $0) * 32767).rounded()) })
        }
        func expected(_ planes: Components) -> Double {
            let place = 2 * (matrix * planes).clamped(lowerBound: .zero, upperBound: .one)
            var corner = SIMD3<Int>(place, rounding: .down)
            let part = place - Components(corner)
            return (0..<3).sorted { part[$0] > part[$1] }.reduce(entry(corner)) { sum, axis in
                let before = entry(corner)
                corner[axis] += 1
                return sum + part[axis] * (entry(corner) - before)
            }
        }
        try cells.withUnsafeBufferPointer { cells in
            let cube = CellCube(cells: cells.baseAddress!, size: 3)
            try Trial.everyWidth(set) { trial in
                let scratch = trial.floats(height: 4)
                let fine = GuardedColor([trial.floats(), trial.floats(-0.4...0.4), trial.floats(-0.4...0.4)])
                trial.kernels.lookUp(fine.blocks, weights, luma: cube, scratch: scratch.block)
                fine.expect(within: 3e-4) { [expected(fine[$0, $1]), fine[$0, $1].y, fine[$0, $1].z] }
                let coarse = GuardedColor([trial.floats(), trial.floats(-0.4...0.4), trial.floats(-0.4...0.4)])
                trial.kernels.lookUp(coarse.blocks, weights, blue: cube, red: cube, scratch: scratch.block)
                coarse.expect(within: 3e-4) { [coarse[$0, $1].x, expected(coarse[$0, $1]), expected(coarse[$0, $1])] }
                #expect(scratch.isIntact)
            }
        }
    }

    @Test(arguments: InstructionSet.runnable)
    func convolveColumns(set: InstructionSet) throws {
        let weights: [Float] = [0.5, -0.25, 2]
        try Trial.everyWidth(set) { trial in
            let source = trial.floats(width: trial.width + 2, height: 5)
            let result = trial.floats(height: 5)
            trial.kernels.convolveColumns(source.block, weights: weights, count: 3, into: result.block)
            let values = source.values
            result.expect { 0.5 * values[$1][$0] - 0.25 * values[$1][$0 + 1] + 2 * values[$1][$0 + 2] }
        }
    }

    @Test(arguments: InstructionSet.runnable)
    func raiseToProbes(set: InstructionSet) throws {
        let probes = [Probe(near: (-1, 0), far: (0, 1), share: 0.25)]
        try Trial.everyWidth(set) { trial in
            let source = trial.floats(width: trial.width + 2, height: 5)
            let middle = source.block.part(x: 1, y: 1, width: trial.width, height: 3)
            let whole = trial.floats(width: trial.width + 2, height: 5)
            let result = trial.floats(height: 3)
            trial.kernels.fill(whole.block, with: Ramp(start: 0.3, xStep: 0, yStep: 0.1))
            trial.kernels.raise(whole.block, to: middle, probes: probes, count: 1, into: result.block)
            let values = source.values
            result.expect { max(0.4 + 0.1 * Double($1), 0.75 * values[$1 + 1][$0] + 0.25 * values[$1 + 2][$0 + 1]) }

            trial.kernels.fill(whole.block, with: 0.1)
            trial.kernels.raise(whole.block, to: middle, probes: probes, count: 1, into: result.block)
            result.expect { _, _ in 0.1 }
        }
    }

    @Test(arguments: InstructionSet.runnable, [false, true])
    func mark(set: InstructionSet, isHalved: Bool) throws {
        try Trial.everyWidth(set) { trial in
            let block = trial.floats(0.9...1.1, height: 7)
            var marks = [UInt64](repeating: 1 << 40, count: 4)
            var wanted = marks
            for value: Float in [0.7, 1.3] {
                let x = trial.random.int(0...trial.width - 1)
                let y = trial.random.int(0...6)
                block.block[y][x] = value
                wanted[y / (isHalved ? 2 : 4)] |= 1 << (x / (isHalved ? 4 : 8))
            }
            trial.kernels.mark(block.block, awayFrom: 1, by: 0.2, isHalved: isHalved, in: &marks)
            #expect(marks == wanted)
        }
    }

    @Test(arguments: InstructionSet.runnable)
    func bleedAndRemultiply(set: InstructionSet) throws {
        try Trial.everyWidth(set) { trial in
            let planes = GuardedColor(&trial)
            trial.kernels.bleed(planes.blocks.second, into: planes.blocks.first, alpha: planes.blocks.third)
            planes.planes[0].expect {
                min(planes[$0, $1].x, planes[$0, $1].z) + 0.05 * max(0, 1 - 2 * planes[$0, $1].z) * planes[$0, $1].y
            }

            let color = GuardedColor(&trial, 0...0.5)
            let old = trial.floats(0.5...1)
            let new = trial.floats()
            old.block[0][0] = 0
            trial.kernels.remultiply(color.blocks, from: old.block, to: new.block)
            color.expect { $0 + $1 == 0 ? .zero : color[$0, $1] * Double(new.block[$1][$0] / old.block[$1][$0]) }
        }
    }
}
