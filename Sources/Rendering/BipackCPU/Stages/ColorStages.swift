import BipackCore
import BipackDrawing
import BipackKernelInterface
import BipackPlan

/// An RGB stage with its straight colour changed, each pixel by itself.
final class ColorStage: Stage {
    let layout = Layout.rgb
    private let picture: any Stage
    private let change: (ColorBlocks, Workbench) -> Void

    init(_ picture: any Stage, matrix: ColorMatrix, offset: Components) {
        let red = Weights(matrix.first)
        let green = Weights(matrix.second)
        let blue = Weights(matrix.third)
        let offset = Weights(offset)
        self.picture = picture
        change = { color, bench in bench.kernels.transform(color, red: red, green: green, blue: blue, offset: offset) }
    }

    init(_ picture: any Stage, table: ColorTable, amount: Double) {
        self.picture = picture
        change = { color, bench in
            let original = amount < 1 ? color.planes.map(bench.copy) : []
            table.curves?.withLookupTable { bench.kernels.lookUp(color, curves: $0) }
            table.cube?.withLookupTable {
                bench.kernels.lookUp(color, cube: $0, scratch: bench.block(PixelSize(color.first.width, 3)))
            }
            for (index, plane) in color.planes.enumerated() {
                if table.givesLight {
                    bench.kernels.encodeAsSRGB(plane)
                } else if table.leavesRange {
                    bench.kernels.remap(plane, gain: 1, offset: 0)
                }
                if amount < 1 {
                    bench.kernels.mix(plane, kept: Float(amount), with: original[index], added: Float(1 - amount))
                }
            }
        }
    }

    func tile(_ area: PixelRect, on bench: Workbench) -> Tile? {
        guard let tile = picture.tile(area, on: bench) else { return nil }
        tile.unpremultiply(on: bench)
        change(tile.color, bench)
        if let alpha = tile.alpha {
            tile.multiplyColor(by: alpha, on: bench)
        }
        return tile
    }
}

/// A stage that darkens towards its corners.
final class ShadeStage: Stage {
    let layout: Layout
    private let picture: any Stage
    private let amount: Float
    private let places: Transform

    init(_ picture: any Stage, places: Transform, amount: Double) {
        layout = picture.layout
        self.picture = picture
        self.amount = Float(amount)
        self.places = places
    }

    func tile(_ area: PixelRect, on bench: Workbench) -> Tile? {
        guard let tile = picture.tile(area, on: bench) else { return nil }
        let gains = bench.alpha(over: area, in: layout) { samples, grid, values in
            let (u, v) = places.ramps(over: samples, grid: grid)
            bench.kernels.shade(u: u, v: v, amount: amount, into: values)
        }
        tile.multiplyColor(by: gains, on: bench)
        return tile
    }
}

/// One stage plus an amount of its difference to another.
final class MixStage: Stage {
    let layout: Layout
    private let original: any Stage
    private let changed: any Stage
    private let amount: Float

    init(_ original: any Stage, with changed: any Stage, amount: Double) {
        layout = original.layout
        self.original = original
        self.changed = changed
        self.amount = Float(amount)
    }

    func tile(_ area: PixelRect, on bench: Workbench) -> Tile? {
        let before = original.tile(area, on: bench)
        let after = changed.tile(area, on: bench)
        guard before != nil || after != nil else { return nil }
        let clear = { Tile(.transparent, layout: self.layout, size: area.size, on: bench) }
        var tile = before ?? clear()
        tile.mix(kept: 1 - amount, with: after ?? clear(), added: amount, on: bench)
        return tile
    }
}

extension ColorBlocks {
    fileprivate var planes: [Block<Float>] { [first, second, third] }
}

extension ColorTable.Lattice {
    fileprivate func withLookupTable(_ body: (LookupTable) -> Void) {
        let gain = Double(size - 1) / (high - low)
        entries.withUnsafeBufferPointer {
            body(LookupTable(entries: $0.baseAddress!, size: size, gain: Weights(gain), offset: Weights(-low * gain)))
        }
    }
}
