import BipackCore

/// A picture in memory that can be resampled as it is: it is opaque, or its colour is premultiplied.
struct Surface {
    struct Alpha {
        let full: StoredPlane
        /// Only in the 4:2:0 layout.
        let chroma: StoredPlane?
        let occupancy: Occupancy
    }

    let model: PictureFormat.Model
    let color: [StoredPlane]
    let alpha: Alpha?
    /// Keeps the planes' memory alive.
    let owner: Any

    var size: PixelSize { color[0].size }
}

extension Surface {
    /// The colour of a picture, without its alpha.
    init(colorOf picture: Picture) {
        let planes = (0..<picture.format.colorPlaneCount).map { StoredPlane($0, of: picture) }
        self.init(model: picture.format.model, color: planes, alpha: nil, owner: picture)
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
        let (left, right) = (area.x / Tile.size.width, (area.columns.upperBound - 1) / Tile.size.width)
        let (top, bottom) = (area.y / Tile.size.height, (area.rows.upperBound - 1) / Tile.size.height)
        let first = states[top * columns + left]
        for row in top...bottom {
            for column in left...right where states[row * columns + column] != first {
                return .mixed
            }
        }
        return first
    }
}
