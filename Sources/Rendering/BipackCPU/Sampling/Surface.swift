import BipackCore
import BipackDrawing

/// A picture in memory that can be resampled as it is: it is opaque, or its colour is premultiplied. The grids of its
/// planes say where it lies.
struct Surface: BackendSurface {
    let model: PictureFormat.Model
    var color: [StoredPlane]
    /// None if it is opaque; in the 4:2:0 layout a second lies on the chroma's grid.
    var alpha: [StoredPlane] = []
    /// Whether the occupancy of its alpha holds for its colour too. Colour can glow where there is no alpha.
    var sharesOccupancy = false

    var alphaPlane: StoredPlane? { alpha.first }

    func map(_ change: (StoredPlane) throws -> StoredPlane) rethrows -> Surface {
        try Surface(model: model, color: color.map(change), alpha: alpha.map(change))
    }
}

extension Surface {
    /// A picture's colour planes, and its alpha only if the colour is premultiplied.
    init(_ picture: Picture) {
        let planes = picture.planes.indices.map { StoredPlane($0, of: picture) }
        let count = picture.format.colorPlaneCount
        self.init(
            model: picture.format.model, color: Array(planes[..<count]),
            alpha: picture.format.isPremultiplied ? Array(planes[count...]) : [])
    }
}
