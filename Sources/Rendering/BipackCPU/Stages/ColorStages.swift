import BipackCore
import BipackDrawing
import BipackKernelInterface
import BipackPlan

/// An RGB stage with its straight colour changed, each pixel by itself.
final class ColorStage: Stage {
    let layout = PlaneLayout.rgb
    private let picture: any Stage
    private let change: (ColorBlocks, Scratch) -> Void

    init(_ picture: any Stage, matrix: ColorMatrix, offset: Components) {
        let red = Weights(matrix.first)
        let green = Weights(matrix.second)
        let blue = Weights(matrix.third)
        let offset = Weights(offset)
        self.picture = picture
        change = { color, scratch in
            scratch.kernels.transform(color, red: red, green: green, blue: blue, offset: offset)
        }
    }

    init(_ picture: any Stage, table: ColorTable, amount: Double) {
        self.picture = picture
        change = { color, scratch in
            let original = amount < 1 ? color.planes.map(scratch.copy) : []
            table.curves?.withLookupTable { scratch.kernels.lookUp(color, curves: $0) }
            table.cube?.withLookupTable {
                scratch.kernels.lookUp(color, cube: $0, scratch: scratch.block(PixelSize(color.first.width, 3)))
            }
            for (index, plane) in color.planes.enumerated() {
                if table.outputsLinearLight {
                    scratch.kernels.encodeAsSRGB(plane)
                } else if table.leavesRange {
                    scratch.kernels.remap(plane, gain: 1, offset: 0)
                }
                if amount < 1 {
                    scratch.kernels.mix(plane, kept: Float(amount), with: original[index], added: Float(1 - amount))
                }
            }
        }
    }

    func tile(_ area: PixelRect, on scratch: Scratch) -> Tile? {
        guard let tile = picture.tile(area, on: scratch) else { return nil }
        tile.unpremultiply(on: scratch)
        change(tile.color, scratch)
        if let alpha = tile.alpha {
            tile.multiplyColor(by: alpha, on: scratch)
        }
        return tile
    }
}

/// A vignette: darkens a stage towards its corners.
final class VignetteStage: Stage {
    let layout: PlaneLayout
    private let picture: any Stage
    private let amount: Float
    private let places: Transform

    init(_ picture: any Stage, places: Transform, amount: Double) {
        layout = picture.layout
        self.picture = picture
        self.amount = Float(amount)
        self.places = places
    }

    func tile(_ area: PixelRect, on scratch: Scratch) -> Tile? {
        guard let tile = picture.tile(area, on: scratch) else { return nil }
        let gains = scratch.alpha(over: area, in: layout) { samples, grid, values in
            let (u, v) = places.ramps(over: samples, grid: grid)
            scratch.kernels.vignette(u: u, v: v, amount: amount, into: values)
        }
        tile.multiplyColor(by: gains, on: scratch)
        return tile
    }
}

/// One stage plus an amount of its difference to another.
final class MixStage: Stage {
    let layout: PlaneLayout
    private let original: any Stage
    private let changed: any Stage
    private let amount: Float

    init(_ original: any Stage, with changed: any Stage, amount: Double) {
        layout = original.layout
        self.original = original
        self.changed = changed
        self.amount = Float(amount)
    }

    func tile(_ area: PixelRect, on scratch: Scratch) -> Tile? {
        let before = original.tile(area, on: scratch)
        let after = changed.tile(area, on: scratch)
        guard before != nil || after != nil else { return nil }
        let clear = { Tile(.transparent, layout: self.layout, size: area.size, on: scratch) }
        var tile = before ?? clear()
        tile.mix(kept: 1 - amount, with: after ?? clear(), added: amount, on: scratch)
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
