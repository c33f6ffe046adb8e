import BipackCore
import BipackDrawing

/// A picture in memory that can be resampled as it is: it is opaque, or its colour is premultiplied. The grids of its
/// planes say where it lies.
struct Surface: BackendSurface {
    let model: PictureFormat.Model
    var color: [StoredPlane]
    /// None if it is opaque; in the 4:2:0 layout a second lies on the chroma's grid.
    var alpha: [StoredPlane] = []
    var occupancy: Occupancy?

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

/// What each tile of a surface holds, so that reading can skip the empty ones. Threads may set different tiles at once.
final class Occupancy {
    enum State: UInt8 {
        case clear, mixed, opaque
    }

    private let columns: Int
    private let states: UnsafeMutableBufferPointer<State>

    init(size: PixelSize) {
        columns = (size.width - 1) / Tile.size.width + 1
        states = .allocate(capacity: columns * ((size.height - 1) / Tile.size.height + 1))
        states.initialize(repeating: .mixed)
    }

    deinit { states.deallocate() }

    func set(_ state: State, forTile area: PixelRect) {
        states[area.y / Tile.size.height * columns + area.x / Tile.size.width] = state
    }

    /// The state that all tiles under `area` share, else `mixed`.
    func state(of area: PixelRect) -> State {
        let left = area.x / Tile.size.width
        let right = (area.columns.upperBound - 1) / Tile.size.width
        let top = area.y / Tile.size.height
        let bottom = (area.rows.upperBound - 1) / Tile.size.height
        let first = states[top * columns + left]
        for row in top...bottom {
            for column in left...right where states[row * columns + column] != first {
                return .mixed
            }
        }
        return first
    }
}
