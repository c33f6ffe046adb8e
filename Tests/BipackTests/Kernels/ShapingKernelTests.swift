import BipackCore
import BipackKernelInterface
import BipackKernels
import Foundation
import Testing

/// The kernels of effects, against scalar references.
@Suite struct ShapingKernelTests {
    @Test(arguments: InstructionSet.runnable, BlendFormula.allCases)
    func blend(set: InstructionSet, formula: BlendFormula) throws {
        func blended(_ b: Double, _ s: Double) -> Double {
            let lifted: Double = b <= 0.25 ? ((16 * b - 12) * b + 4) * b : sqrt(b)
            switch formula {
            case .multiply: return b * s
            case .screen: return 1 - (1 - b) * (1 - s)
            case .overlay: return b <= 0.5 ? 2 * b * s : 1 - 2 * (1 - b) * (1 - s)
            case .darken: return min(b, s)
            case .lighten: return max(b, s)
            case .difference: return abs(b - s)
            case .softLight: return s <= 0.5 ? b - (1 - 2 * s) * b * (1 - b) : b + (2 * s - 1) * (lifted - b)
            case .add: return min(1, b + s)
            }
        }
        try Trial.everyWidth(set) { trial in
            let above = trial.floats(0...0.6)
            let alpha = trial.floats(0.6...1)
            let below = trial.floats(0...0.6)
            let belowAlpha = trial.floats(0.6...1)
            let top = above.values
            let a = alpha.values
            let bottom = below.values
            let b = belowAlpha.values
            trial.kernels.blend(
                above.block, alpha: alpha.block, over: below.block, belowAlpha: belowAlpha.block, formula,
                within: ValueLimits(0...1))
            below.expect { x, y in
                let source = top[y][x] / a[y][x]
                let mixed: Double = (1 - b[y][x]) * source + b[y][x] * blended(bottom[y][x] / b[y][x], source)
                return a[y][x] * mixed + (1 - a[y][x]) * bottom[y][x]
            }
        }
    }

    @Test(arguments: InstructionSet.runnable)
    func mixRaiseAndTransform(set: InstructionSet) throws {
        try Trial.everyWidth(set) { trial in
            let color = GuardedColor(&trial)
            let blocks = color.blocks
            trial.kernels.raise(blocks.first, to: blocks.second, blocks.third)
            color.planes[0].expect { color[$0, $1].max() }
            trial.kernels.mix(blocks.second, kept: 2, with: blocks.third, added: -1)
            color.planes[1].expect { 2 * color[$0, $1].y - color[$0, $1].z }

            let other = GuardedColor(&trial)
            let matrix = YCbCrMatrix.bt709.fromRGB
            trial.kernels.transform(
                other.blocks, red: Weights(matrix.first), green: Weights(matrix.second), blue: Weights(matrix.third),
                offset: Weights([0.3, 0.1, 0]), within: ValueLimits(0...1))
            other.expect { (matrix * other[$0, $1] + [0.3, 0.1, 0]).clamped(lowerBound: .zero, upperBound: .one) }
        }
    }

    @Test(arguments: InstructionSet.runnable)
    func encodeAsSRGB(set: InstructionSet) throws {
        try Trial.everyWidth(set) { trial in
            let light = trial.floats(trial.width.isMultiple(of: 2) ? -0.1...1.1 : 0...0.01)
            let before = light.values
            trial.kernels.encodeAsSRGB(light.block)
            light.expect(within: 1e-4) { x, y in
                let held = before[y][x].clamped(to: 0...1)
                return held <= 0.0031308 ? 12.92 * held : 1.055 * pow(held, 1 / 2.4) - 0.055
            }
        }
    }

    @Test(arguments: InstructionSet.runnable)
    func lookUp(set: InstructionSet) throws {
        var random = Seeded(5)
        let entries = (0..<27).map { _ in
            SIMD4<Float>(SIMD4(random.double(0...1), random.double(0...1), random.double(0...1), 0))
        }
        let entry = { (index: Int) in
            Components(Double(entries[index].x), Double(entries[index].y), Double(entries[index].z))
        }
        try entries.withUnsafeBufferPointer { memory in
            let table = LookupTable(
                entries: memory.baseAddress!, size: 3, gain: Weights([2, 2, 2]), offset: Weights(.zero))
            try Trial.everyWidth(set) { trial in
                let flat = GuardedColor(&trial, -0.2...1.2)
                let cubic = GuardedColor(&trial, -0.2...1.2)
                let scratch = trial.floats(height: 3)
                func split(_ color: Components) -> (cell: [Int], part: Components) {
                    let place = (2 * color).clamped(lowerBound: .zero, upperBound: [2, 2, 2])
                    let cell = pointwiseMin(place.rounded(.down), .one)
                    return ((0..<3).map { Int(cell[$0]) }, place - cell)
                }
                trial.kernels.lookUp(flat.blocks, curves: table)
                flat.expect { x, y in
                    let (cell, part) = split(flat[x, y])
                    return Components(
                        (0..<3).map { entry(cell[$0])[$0].mixed(with: entry(cell[$0] + 1)[$0], share: part[$0]) })
                }
                trial.kernels.lookUp(cubic.blocks, cube: table, scratch: scratch.block)
                cubic.expect { x, y in
                    let (cell, part) = split(cubic[x, y])
                    var index = cell[0] + 3 * cell[1] + 9 * cell[2]
                    return (0..<3).sorted { part[$0] > part[$1] }.reduce(entry(index)) { sum, axis in
                        defer { index += [1, 3, 9][axis] }
                        return sum + part[axis] * (entry(index + [1, 3, 9][axis]) - entry(index))
                    }
                }
                #expect(scratch.isIntact)
            }
        }
    }

    @Test(arguments: InstructionSet.runnable)
    func packAndSample(set: InstructionSet) throws {
        try Trial.everyWidth(set) { trial in
            let color = GuardedColor(&trial)
            let alpha = trial.floats()
            let coding = SampleCoding(zero: 32768, span: 16384)
            let packed = Guarded<PackedPixel>(trial.width + 1, 3, guardValue: .one) { PackedPixel(repeating: 9) }
            trial.kernels.pack(
                color.blocks, alpha: alpha.block, coding,
                into: packed.block.part(x: 0, y: 0, width: trial.width, height: 2))
            #expect(packed.isIntact)

            let u = trial.floats(-1...Double(trial.width))
            let v = trial.floats(-0.5...1.5)
            let result = GuardedColor(&trial)
            let resultAlpha = trial.floats()
            trial.kernels.sample(
                packed.block, coding, u: u.block, v: v.block, into: result.blocks, alpha: resultAlpha.block)
            for (plane, source) in zip(result.planes + [resultAlpha], (color.planes + [alpha]).map(\.values)) {
                let last = trial.width - 1
                plane.expect(within: 1e-4) { x, y in
                    let (column, part) = modf(Double(u.block[y][x]).clamped(to: 0...Double(last)))
                    let rows = source.map { $0[Int(column)].mixed(with: $0[min(last, Int(column) + 1)], share: part) }
                    return rows[0].mixed(with: rows[1], share: Double(v.block[y][x]).clamped(to: 0...1))
                }
            }
        }
    }

    @Test(arguments: InstructionSet.runnable)
    func distance(set: InstructionSet) throws {
        try Trial.everyWidth(set) { trial in
            let result = trial.floats()
            trial.kernels.distance(
                u: Ramp(start: -1, xStep: 0.03, yStep: 0.1), v: Ramp(start: 0.5, xStep: 0, yStep: -0.7),
                into: result.block)
            result.expect { hypot(-1 + 0.03 * Double($0) + 0.1 * Double($1), 0.5 - 0.7 * Double($1)) }
        }
    }

    /// The source is one row, which shrinks towards the right.
    @Test(arguments: InstructionSet.runnable)
    func project(set: InstructionSet) throws {
        try Trial.everyWidth(set) { trial in
            let values = trial.floats(width: 301, height: 2)
            let packed = Guarded<PackedPixel>(301, 2, guardValue: .one) { .zero }
            let coding = SampleCoding(zero: 32768, span: 16384)
            trial.kernels.pack(
                ColorBlocks(values.block, values.block, values.block), alpha: values.block, coding, into: packed.block)
            let result = GuardedColor(&trial)
            let alpha = trial.floats()
            func project(w: Ramp) {
                trial.kernels.project(
                    packed.block, coding, u: Ramp(start: 0, xStep: 0.5, yStep: 0),
                    v: Ramp(start: 0, xStep: 0, yStep: 0),
                    w: w, into: result.blocks, alpha: alpha.block)
            }
            project(w: Ramp(start: 0, xStep: -1, yStep: 0))
            alpha.expect { _, _ in 0 }
            project(w: Ramp(start: 1, xStep: -1 / 256, yStep: 0))
            let source = values.values[0]
            for plane in result.planes + [alpha] {
                plane.expect(within: 1e-3) { x, _ in
                    let depth = 1 - Double(x) / 256
                    let spread = max(0, 0.5 / (depth * depth) - 1.25)
                    let count = Int(spread + 0.999) + 1
                    let reads = (0..<count).map { index -> Double in
                        let shift = count == 1 ? 0 : spread * (Double(index) / Double(count - 1) - 0.5)
                        let (column, part) = modf(0.5 * Double(x) / depth + shift)
                        return source[Int(column)].mixed(with: source[Int(column) + 1], share: part)
                    }
                    return reads.reduce(0, +) / Double(count)
                }
            }
        }
    }

    @Test(arguments: InstructionSet.runnable)
    func swirl(set: InstructionSet) throws {
        try Trial.everyWidth(set) { trial in
            let u = trial.floats(-1...1)
            let v = trial.floats(-1...1)
            let across = u.values
            let down = v.values
            let angle = { (x: Int, y: Int) in
                atan2(down[y][x], across[y][x]) - 5 * .pi * pow(max(0, 1 - hypot(across[y][x], down[y][x])), 2)
            }
            trial.kernels.swirl(u: u.block, v: v.block, turns: -2.5)
            u.expect(within: 1e-4) { hypot(across[$1][$0], down[$1][$0]) * cos(angle($0, $1)) }
            v.expect(within: 1e-4) { hypot(across[$1][$0], down[$1][$0]) * sin(angle($0, $1)) }
        }
    }

    @Test(arguments: InstructionSet.runnable)
    func shapes(set: InstructionSet) throws {
        let unit = { (value: Double) in value.clamped(to: 0...1) }
        try Trial.everyWidth(set) { trial in
            let block = trial.floats()
            let u = Ramp(start: -0.5, xStep: 0.02, yStep: 0)
            let v = Ramp(start: 0.1, xStep: 0, yStep: 0.3)
            trial.kernels.fill(block.block, with: u)
            block.expect { x, _ in 0.02 * Double(x) - 0.5 }
            trial.kernels.vignette(u: u, v: v, amount: 0.8, into: block.block)
            block.expect { x, y in
                let rise = unit((hypot(0.02 * Double(x) - 0.5, 0.1 + 0.3 * Double(y)) - 0.35) / 0.75)
                return 1 - 0.8 * rise * rise * (3 - 2 * rise)
            }

            // The top rows of a circle of radius 20 whose centre is at (20, 18).
            let circle = RoundedShape(
                left: Ramp(start: 0.5, xStep: 1, yStep: 0), right: Ramp(start: 39.5, xStep: -1, yStep: 0),
                top: Ramp(start: 2.5, xStep: 0, yStep: 1), bottom: Ramp(start: 37.5, xStep: 0, yStep: -1),
                radii: [20, 20], isCornersOnly: false)
            let inside = { (x: Int, y: Int) in unit(20.5 - hypot(Double(x) - 19.5, Double(y) - 17.5)) }
            trial.kernels.cover(circle, into: block.block)
            block.expect(inside)

            let color = GuardedColor(&trial)
            let alpha = trial.floats()
            let before = alpha.values
            trial.kernels.paint(
                Disc(center: [20, 18], radii: [20, 20], color: [0.1, 0.2, 0.3, 0.5]), on: color.blocks,
                alpha: alpha.block)
            color.expect { color[$0, $1] + inside($0, $1) * ([0.1, 0.2, 0.3] - color[$0, $1]) }
            alpha.expect { before[$1][$0].mixed(with: 0.5, share: inside($0, $1)) }
        }
    }
}
