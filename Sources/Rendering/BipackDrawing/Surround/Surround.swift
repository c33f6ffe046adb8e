import BipackCore

/// Tells the subject from the room in one keyed frame, on a coarse grid.
///
/// The room is all that lies outside the screen's convex hull, and all that reaches into the hull from above or from a
/// side without coming to its middle.
struct Surround {
    /// A cell with more alpha than this, of 255, has something in it. A thin stand has little.
    private static let leastAlpha = 10
    /// A patch of the screen's colour that is smaller than this share of the largest is a thing in the room.
    private static let leastScreenPart = 0.05
    /// A loose thing that is smaller than this share of the subject is a mark, or a piece of a shiny stand.
    private static let leastLoosePart = 0.02
    /// What stands on this share of the screen's lower edge is a person, even at a side.
    private static let leastFooting = 0.125
    /// In cells: how much of the screen's rim is dropped, and how far a thing's faint edge reaches.
    private static let margin = 3

    /// The screen's hull without its rim.
    private let stage: Region
    private let occupied: Region
    /// The box around the stage.
    private let columns: Range<Int>
    private let rows: Range<Int>

    /// Nil if the frame has no screen.
    ///
    /// - Parameters:
    ///   - original: The picture before the key, in RGBA. What a mask has cut off it is no screen.
    ///   - keyed: The same after the key.
    init?(original: Picture, keyed: Picture) {
        let size = keyed.size
        let occupied = Region(size: size) { keyed.sample(plane: 3, x: $0, y: $1) > Self.leastAlpha }
        let patches = Region(size: size) { !occupied[$0, $1] && original.sample(plane: 3, x: $0, y: $1) > 127 }.parts()
        let screen = Region(size: size, parts: patches.keeping(shareOfLargest: Self.leastScreenPart))
        let stage = screen.convexHull().eroded(by: Self.margin)
        let columns = (0..<size.width).filter { x in (0..<size.height).contains { stage[x, $0] } }
        let rows = (0..<size.height).filter { y in (0..<size.width).contains { stage[$0, y] } }
        guard let left = columns.first, let right = columns.last, let top = rows.first, let bottom = rows.last else {
            return nil
        }
        self.stage = stage
        self.occupied = occupied
        self.columns = left..<right + 1
        self.rows = top..<bottom + 1
    }

    /// A grey picture that is white where the room is not.
    func matte() -> Picture {
        let kept = keptCells()
        let matte = Picture(size: kept.size, format: PictureFormat(model: .gray), pool: BufferPool())
        for y in 0..<kept.size.height {
            let row = matte.planes[0].base + y * matte.planes[0].bytesPerRow
            for x in 0..<kept.size.width {
                row.storeBytes(of: kept[x, y] ? 255 : 0, toByteOffset: x, as: UInt8.self)
            }
        }
        return matte
    }

    private func keptCells() -> Region {
        let size = stage.size
        let things = Region(size: size) { stage[$0, $1] && occupied[$0, $1] }
        let subject = Region(
            size: size, parts: things.parts().filter { !isRoom($0) }.keeping(shareOfLargest: Self.leastLoosePart))
        let nearSubject = subject.dilated(by: Self.margin)
        let nearRoom = Region(size: size) { things[$0, $1] && !subject[$0, $1] }.dilated(by: Self.margin)
        // A body that crosses the screen's lower edge goes on below it. A hand at a slanted side does not.
        let lowRows = rows.suffix(1 + rows.count / 5)
        let lowest = (0..<size.width).map { x in lowRows.last { stage[x, $0] } ?? size.height }
        return Region(size: size) { x, y in
            y > lowest[x] ? subject[x, lowest[x]] : stage[x, y] && (nearSubject[x, y] || !nearRoom[x, y])
        }
    }

    private func isRoom(_ part: Region.Part) -> Bool {
        let middleColumns = columns.dropFirst(columns.count / 4).dropLast(columns.count / 4)
        let middleRows = rows.dropFirst(rows.count / 3)
        let reachesIn = part.contains { !stage[$0.x - 1, $0.y] || !stage[$0.x + 1, $0.y] || !stage[$0.x, $0.y - 1] }
        let reachesMiddle = part.contains { middleColumns.contains($0.x) && middleRows.contains($0.y) }
        let footing = part.count { $0.y == rows.upperBound - 1 }
        return reachesIn && !reachesMiddle && Double(footing) < Self.leastFooting * Double(columns.count)
    }
}

extension [Region.Part] {
    fileprivate func keeping(shareOfLargest share: Double) -> Self {
        let largest = map(\.count).max() ?? 0
        return filter { Double($0.count) >= share * Double(largest) }
    }
}
