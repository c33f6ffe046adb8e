import BipackCore
import BipackDrawing
import BipackKernelInterface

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

    func extent(in area: PixelRect) -> Extent? { picture.extent(in: area) }

    func alpha(_ area: PixelRect, on scratch: Scratch) -> Block<Float> { picture.alpha(area, on: scratch) }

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

    func extent(in area: PixelRect) -> Extent? { .mean(original.extent(in: area), changed.extent(in: area)) }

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

/// A stage with noise added to its brightness.
final class GrainStage: Stage {
    let layout: PlaneLayout
    private let picture: any Stage
    private let noise: PlaneSampler
    private let amount: Float

    init(_ picture: any Stage, noise: PlaneSampler, amount: Double) {
        layout = picture.layout
        self.picture = picture
        self.noise = noise
        self.amount = Float(amount)
    }

    func extent(in area: PixelRect) -> Extent? { picture.extent(in: area) }

    func alpha(_ area: PixelRect, on scratch: Scratch) -> Block<Float> { picture.alpha(area, on: scratch) }

    func tile(_ area: PixelRect, on scratch: Scratch) -> Tile? {
        guard let tile = picture.tile(area, on: scratch) else { return nil }
        let change = noise.read(area, on: scratch)
        scratch.kernels.mix(change, kept: 2, with: scratch.block(area.size, filledWith: -1), added: 1)
        tile.alpha.map { scratch.kernels.multiply(change, by: $0.full) }
        for plane in layout == .rgb ? tile.color.planes : [tile.color.first] {
            scratch.kernels.mix(plane, kept: 1, with: change, added: amount)
        }
        return tile
    }
}
