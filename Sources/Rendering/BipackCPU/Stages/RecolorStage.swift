import BipackCore
import BipackDrawing
import BipackKernelInterface

/// An RGB stage with its straight colour changed, each pixel by itself.
final class RecolorStage: Stage {
    private typealias Change = (ColorBlocks, Scratch) -> Void

    let layout = PlaneLayout.rgb
    private let picture: any Stage
    private let changes: [Change]
    private let keepsGlow: Bool

    init(_ picture: any Stage, by operations: [ColorOperation], keepsGlow: Bool = false) {
        self.keepsGlow = keepsGlow
        self.picture = picture
        changes = operations.map(Self.change)
    }

    func extent(in area: PixelRect) -> Extent? { picture.extent(in: area) }

    func alpha(_ area: PixelRect, on scratch: Scratch) -> Block<Float> { picture.alpha(area, on: scratch) }

    func tile(_ area: PixelRect, on scratch: Scratch) -> Tile? {
        guard let tile = picture.tile(area, on: scratch) else { return nil }
        let divisors = makeStraight(tile, on: scratch)
        for change in changes {
            let mark = scratch.mark
            change(tile.color, scratch)
            scratch.mark = mark
        }
        if let divisors {
            tile.multiplyColor(by: divisors, on: scratch)
        }
        return tile
    }

    /// Returns what it has divided the colour by. Nil if the tile is opaque.
    private func makeStraight(_ tile: Tile, on scratch: Scratch) -> Tile.Alpha? {
        guard keepsGlow, let alpha = tile.alpha else {
            tile.unpremultiply(on: scratch)
            return tile.alpha
        }
        let divisors = scratch.copy(alpha.full)
        scratch.kernels.scaleToWhite(tile.color, divisors: divisors)
        return Tile.Alpha(full: divisors, chroma: divisors)
    }

    private static func change(for operation: ColorOperation) -> Change {
        switch operation {
        case .toLight(let transfer): { $1.decode($0, by: transfer) }
        case .fromLight(let transfer): { $1.encode($0, by: transfer) }
        case .primaries(let from, let to):
            change(for: .matrix(from.matrix(to: to), offset: .zero, limits: -1e9...1e9))
        case .matrix(let matrix, let offset, let limits):
            { $1.transform($0, by: matrix, offset: offset, within: limits) }
        case .table(let table, let amount): mixing(amount) { $1.grade($0, by: table) }
        case .extendedTable(let table, let amount): mixing(amount) { $1.gradeExtended($0, by: table) }
        case .lookUp(let table): { $1.lookUp($0, in: table) }
        }
    }

    private static func mixing(_ amount: Double, of change: @escaping Change) -> Change {
        guard amount < 1 else { return change }
        return { color, scratch in
            let original = scratch.copy(color).planes
            change(color, scratch)
            for (plane, before) in zip(color.planes, original) {
                scratch.kernels.mix(plane, kept: Float(amount), with: before, added: Float(1 - amount))
            }
        }
    }
}
