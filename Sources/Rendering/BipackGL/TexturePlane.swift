import BipackCore
import BipackDrawing

/// Samples in a texture: of all four channels at once, or of one.
struct TexturePlane: BackendPlane, BackendWarpSource {
    /// How one value is made of a texel.
    struct Channel {
        let weights: SIMD4<Double>
        var offset = 0.0
    }

    let texture: Texture
    private(set) var region: PixelRect
    private(set) var grid: SampleGrid
    var channel: Channel?

    init(_ texture: Texture, grid: SampleGrid, channel: Channel? = nil) {
        self.texture = texture
        self.grid = grid
        self.channel = channel ?? (texture.format == .half ? Channel(weights: [1, 0, 0, 0]) : nil)
        region = PixelRect(size: texture.size)
    }

    var size: PixelSize { region.size }
    var storedFormat: Texture.Format { channel == nil ? .fourHalves : .half }
    /// From the pixels that it lies in to its texels, counted from the first one's centre.
    var places: Transform { Transform(move: -grid.origin) }
    var hull: [Point] { places.inverse.corners(of: region.rect.grown(by: 2)) }

    /// For a plane of all four channels.
    var alpha: TexturePlane {
        var plane = self
        plane.channel = Channel(weights: [0, 0, 0, 1])
        return plane
    }

    func cropped(to rect: Rect) -> TexturePlane {
        let (kept, grid) = grid.cropped(to: rect, in: size)
        var plane = self
        plane.region = PixelRect(covering: Rect(origin: region.rect.origin + kept.rect.origin, size: kept.size.size))
        plane.grid = grid
        return plane
    }

    /// Converts a term's texels to values. A plane with one channel gives its value in all four.
    func values(of texels: Term) -> Term { channel.map { Term("channel", texels, $0.weights, $0.offset) } ?? texels }
}

/// A decoded picture's planes as they are, or one plane of RGBA.
struct TextureSurface: BackendSurface {
    let model: PictureFormat.Model
    let planes: [TexturePlane]

    var isInterleaved: Bool { planes[0].channel == nil }

    var alphaPlane: TexturePlane? { isInterleaved ? planes[0].alpha : planes.dropFirst(3).first }

    func map(_ change: (TexturePlane) throws -> TexturePlane) rethrows -> TextureSurface {
        try TextureSurface(model: model, planes: planes.map(change))
    }
}
