import BipackCore
import BipackDrawing
import BipackKernelInterface

/// An RGB stage that is twisted within a circle.
final class SwirlStage: Stage {
    let layout = PlaneLayout.rgb
    private let picture: any Stage
    private let inside: PackedSurface
    private let turns: Float
    /// From pixels to radii from the centre, and from there to the stored picture.
    private let toRadii: Transform
    private let fromRadii: Transform

    init(_ picture: any Stage, inside: PackedSurface, _ swirl: Swirl) {
        self.picture = picture
        self.inside = inside
        turns = Float(swirl.turns)
        toRadii = swirl.circle.inverse
        fromRadii = inside.places * swirl.storedCircle
    }

    func extent(in area: PixelRect) -> Extent? {
        Extent(area, isOpaque: inside.isOpaque && picture.extent(in: area)?.fills(area) == true)
    }

    func tile(_ area: PixelRect, on scratch: Scratch) -> Tile? {
        let start = toRadii * area.rect.origin
        let end = toRadii * area.rect.end
        guard Point.zero.clamped(lowerBound: start, upperBound: end).length < 1 else {
            return picture.tile(area, on: scratch)
        }
        let (u, v) = toRadii.blocks(over: area, on: scratch)
        scratch.kernels.swirl(u: u, v: v, turns: turns)
        for (axis, block) in [u, v].enumerated() {
            let scale = Float(fromRadii.scale[axis])
            scratch.kernels.mix(
                block, kept: scale, with: scratch.block(area.size, filledWith: Float(fromRadii.origin[axis])), added: 1)
        }
        var tile = inside.read(u: u, v: v, on: scratch)
        if inside.isOpaque {
            tile.alpha = nil
        }
        return tile
    }
}
