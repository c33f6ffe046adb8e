import BipackKernelInterface
import BipackKernels
import Testing

/// A block with a border of guard values, to catch a kernel that writes outside.
final class Guarded<Sample: Equatable> {
    private static var border: Int { 9 }

    let block: Block<Sample>
    private let whole: Block<Sample>
    private let guardValue: Sample

    init(_ width: Int, _ height: Int, guardValue: Sample, value: () -> Sample) {
        let stride = width + 2 * Self.border
        whole = Block(
            base: .allocate(capacity: stride * (height + 2)), stride: stride, width: stride, height: height + 2)
        whole.base.initialize(repeating: guardValue, count: stride * (height + 2))
        block = whole.part(x: Self.border, y: 1, width: width, height: height)
        self.guardValue = guardValue
        for y in 0..<height {
            for x in 0..<width { block[y][x] = value() }
        }
    }

    deinit { whole.base.deallocate() }

    var rows: [[Sample]] { (0..<block.height).map { y in (0..<block.width).map { block[y][$0] } } }

    var isIntact: Bool {
        (0..<whole.height).allSatisfy { y in
            (0..<whole.width).allSatisfy { x in
                let isInside = (1...block.height).contains(y) && (0..<block.width).contains(x - Self.border)
                return isInside || whole[y][x] == guardValue
            }
        }
    }
}

/// One run of one kernel at one width.
struct Trial {
    let kernels: any KernelSet
    let width: Int
    let height = 2
    var random: Seeded

    /// Runs a body for every width up to past two of the widest vectors' unrolled loops, on one instruction set.
    static func everyWidth(_ set: InstructionSet, _ body: (inout Trial) -> Void) throws {
        let kernels = try #require(set.kernels)
        for width in Array(1...37) + [63, 64, 65, 131] {
            var trial = Trial(kernels: kernels, width: width, random: Seeded(width))
            body(&trial)
        }
    }

    /// The guard is not a number to the kernel's sums: reading it spoils the result.
    mutating func floats(_ range: ClosedRange<Double> = 0...1, width: Int? = nil, height: Int? = nil) -> Guarded<Float>
    {
        Guarded(width ?? self.width, height ?? self.height, guardValue: 1e30) { Float(random.double(range)) }
    }

    mutating func samples<Sample: FixedWidthInteger>(_: Sample.Type, width: Int? = nil, height: Int? = nil) -> Guarded<
        Sample
    > {
        Guarded(width ?? self.width, height ?? self.height, guardValue: 77) {
            Sample.random(in: 0 ... .max, using: &random)
        }
    }
}

extension Guarded<Float> {
    var values: [[Double]] { rows.map { $0.map(Double.init) } }

    func expect(
        within limit: Double = 1e-5, sourceLocation: SourceLocation = #_sourceLocation,
        _ reference: (_ x: Int, _ y: Int) -> Double
    ) {
        let wanted = (0..<block.height).flatMap { y in (0..<block.width).map { reference($0, y) } }
        expectNear(Array(values.joined()), wanted, within: limit, sourceLocation: sourceLocation)
        #expect(isIntact, "wrote outside a block of width \(block.width)", sourceLocation: sourceLocation)
    }
}

/// Three planes, and the colours that they held at first.
struct GuardedColor {
    let planes: [Guarded<Float>]
    private let original: [[[Double]]]

    init(_ planes: [Guarded<Float>]) {
        self.planes = planes
        original = planes.map(\.values)
    }

    init(_ trial: inout Trial, _ range: ClosedRange<Double> = 0...1) {
        self.init((0..<3).map { _ in trial.floats(range) })
    }

    var blocks: ColorBlocks { ColorBlocks(planes[0].block, planes[1].block, planes[2].block) }

    subscript(x: Int, y: Int) -> SIMD3<Double> { SIMD3(original.map { $0[y][x] }) }

    func expect(
        within limit: Double = 1e-5, sourceLocation: SourceLocation = #_sourceLocation,
        _ reference: (Int, Int) -> SIMD3<Double>
    ) {
        for (index, plane) in planes.enumerated() {
            plane.expect(within: limit, sourceLocation: sourceLocation) { reference($0, $1)[index] }
        }
    }
}

extension InstructionSet {
    /// Those that this processor runs. `KernelTests.avx2IsTestedWhereItRuns` sees that none is left out by mistake.
    static let runnable = allCases.filter { $0.kernels != nil }
}
