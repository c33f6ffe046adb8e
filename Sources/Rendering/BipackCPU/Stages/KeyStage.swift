import BipackCore
import BipackDrawing
import BipackKernelInterface
import BipackPlan

/// An RGB stage with the colours near one colour keyed out of it.
final class DistanceKeyStage: Stage {
    let layout = PlaneLayout.rgb
    private let picture: any Stage
    private let key: DistanceKeyParameters

    init(_ picture: any Stage, key: DistanceKey) {
        self.picture = picture
        self.key = DistanceKeyParameters(
            redAxis: Weights(DistanceKey.redAxis), blueAxis: Weights(DistanceKey.blueAxis),
            keyRed: Float(key.chroma.x), keyBlue: Float(key.chroma.y),
            threshold: Float(key.threshold), smoothing: Float(key.smoothing))
    }

    func extent(in area: PixelRect) -> Extent? { picture.extent(in: area)?.translucent }

    func tile(_ area: PixelRect, on scratch: Scratch) -> Tile? {
        guard var tile = picture.tile(area, on: scratch) else { return nil }
        tile.unpremultiply(on: scratch)
        let kept = scratch.block(area.size)
        scratch.kernels.distanceKey(tile.color, key, alpha: kept)
        guard !scratch.isClear(kept) else { return nil }
        if let earlier = tile.alpha {
            tile.multiplyColor(by: earlier, on: scratch)
        }
        tile.multiplyAlpha(by: Tile.Alpha(full: kept, chroma: kept), on: scratch)
        return tile
    }
}

/// An RGB stage's alpha, as opaque grey.
final class ShowAlphaStage: Stage {
    let layout = PlaneLayout.rgb
    private let picture: any Stage

    init(_ picture: any Stage) {
        self.picture = picture
    }

    func extent(in area: PixelRect) -> Extent? { Extent(area, isOpaque: true) }

    func tile(_ area: PixelRect, on scratch: Scratch) -> Tile? {
        let tile = picture.tile(area, on: scratch)
        guard let color = tile?.color, let alpha = tile?.alpha?.full else {
            return Tile(Color(rgb: tile == nil ? .zero : .one), layout: layout, size: area.size, on: scratch)
        }
        scratch.kernels.copy(alpha, into: color.first)
        scratch.kernels.copy(alpha, into: color.second)
        scratch.kernels.copy(alpha, into: color.third)
        return Tile(layout: layout, color: color)
    }
}
