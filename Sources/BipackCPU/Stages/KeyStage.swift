import BipackCore
import BipackKernelInterface
import BipackPlan

/// An RGB stage with a screen keyed out of it.
final class KeyStage: Stage {
    private enum Method {
        case distance(DistanceKeyParameters)
        case difference(DifferenceKeyParameters)
    }

    /// Stands in for a ramp of no width, which would divide by zero.
    private static let narrowestRamp = 1e-4

    let layout = Layout.rgb
    private let picture: any Stage
    private let method: Method

    init(_ picture: any Stage, key: DistanceKey) {
        self.picture = picture
        method = .distance(
            DistanceKeyParameters(
                redAxis: Weights(DistanceKey.redAxis), blueAxis: Weights(DistanceKey.blueAxis),
                keyRed: Float((DistanceKey.redAxis * key.color).sum()),
                keyBlue: Float((DistanceKey.blueAxis * key.color).sum()),
                threshold: Float(key.threshold), smoothing: Float(max(key.smoothing, Self.narrowestRamp))))
    }

    init(_ picture: any Stage, key: DifferenceKey) {
        self.picture = picture
        method = .difference(
            DifferenceKeyParameters(
                screen: Weights(key.screen.color), lowSide: Weights(key.screen.lowSide),
                highSide: Weights(key.screen.highSide), spill: Weights(key.despill * key.screen.tint),
                clipBlack: Float(key.clipBlack),
                clipWhite: Float(max(key.clipWhite, key.clipBlack + Self.narrowestRamp))))
    }

    func tile(_ area: PixelRect, on bench: Workbench) -> Tile? {
        guard var tile = picture.tile(area, on: bench) else { return nil }
        tile.unpremultiply(on: bench)
        let kept = bench.block(area.size)
        switch method {
        case .distance(let key): bench.kernels.distanceKey(tile.color, key, alpha: kept)
        case .difference(let key): bench.kernels.differenceKey(tile.color, key, alpha: kept)
        }
        guard !bench.isClear(kept) else { return nil }
        if let earlier = tile.alpha {
            tile.multiplyColor(by: earlier, on: bench)
        }
        tile.multiplyAlpha(by: Tile.Alpha(full: kept, chroma: kept), on: bench)
        return tile
    }
}

/// An RGB stage's alpha, as opaque grey.
final class ShowAlphaStage: Stage {
    let layout = Layout.rgb
    private let picture: any Stage

    init(_ picture: any Stage) {
        self.picture = picture
    }

    func tile(_ area: PixelRect, on bench: Workbench) -> Tile? {
        let tile = picture.tile(area, on: bench)
        guard let color = tile?.color, let alpha = tile?.alpha?.full else {
            return Tile(Color(rgb: tile == nil ? .zero : .one), layout: layout, size: area.size, on: bench)
        }
        bench.kernels.copy(alpha, into: color.first)
        bench.kernels.copy(alpha, into: color.second)
        bench.kernels.copy(alpha, into: color.third)
        return Tile(layout: layout, color: color)
    }
}
