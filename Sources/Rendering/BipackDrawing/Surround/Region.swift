import BipackCore

/// A set of the cells of a low-resolution picture.
struct Region {
    let size: PixelSize
    private var cells: [Bool]

    init(size: PixelSize, contains: (_ x: Int, _ y: Int) -> Bool) {
        self.size = size
        cells = (0..<size.area).map { contains($0 % size.width, $0 / size.width) }
    }

    init(size: PixelSize, parts: some Sequence<Part>) {
        self.size = size
        cells = Array(repeating: false, count: size.area)
        for cell in parts.joined() {
            cells[cell.y * size.width + cell.x] = true
        }
    }

    /// Cells that hang together.
    typealias Part = [(x: Int, y: Int)]

    /// False beyond the picture's border.
    subscript(x: Int, y: Int) -> Bool {
        x >= 0 && y >= 0 && x < size.width && y < size.height && cells[y * size.width + x]
    }

    var inverted: Region { Region(size: size) { !self[$0, $1] } }

    func dilated(by reach: Int) -> Region {
        let wider = Region(size: size) { x, y in (x - reach...x + reach).contains { self[$0, y] } }
        return Region(size: size) { x, y in (y - reach...y + reach).contains { wider[x, $0] } }
    }

    /// The picture's own border takes nothing away.
    func eroded(by reach: Int) -> Region { inverted.dilated(by: reach).inverted }

    /// Its connected components. Cells that touch at a corner are connected.
    func parts() -> [Part] {
        var left = self
        return cells.indices.compactMap { index in
            left.cells[index] ? left.removePart(atX: index % size.width, y: index / size.width) : nil
        }
    }

    private mutating func removePart(atX x: Int, y: Int) -> Part {
        var part: Part = [(x, y)]
        cells[y * size.width + x] = false
        var next = 0
        while next < part.count {
            let cell = part[next]
            for y in cell.y - 1...cell.y + 1 {
                for x in cell.x - 1...cell.x + 1 where self[x, y] {
                    cells[y * size.width + x] = false
                    part.append((x, y))
                }
            }
            next += 1
        }
        return part
    }

    func convexHull() -> Region {
        let columns = 0..<size.width
        let rows = 0..<size.height
        let lefts = rows.map { y in columns.first { self[$0, y] }.map(Double.init) }
        let rights = rows.map { y in columns.last { self[$0, y] }.map { -Double($0) } }
        let left = Self.lowerEnvelope(of: lefts)
        let right = Self.lowerEnvelope(of: rights)
        return Region(size: size) { x, y in Double(x) >= left[y] - 0.5 && Double(x) <= 0.5 - right[y] }
    }

    /// The highest convex function that no value lies below. It is infinite before the first value and after the last.
    private static func lowerEnvelope(of values: [Double?]) -> [Double] {
        var corners: [Point] = []
        let slope = { (from: Point, to: Point) in (to.y - from.y) / (to.x - from.x) }
        for case (let index, let value?) in values.enumerated() {
            let point = Point(Double(index), value)
            while corners.count > 1, case let last = corners[corners.count - 1],
                slope(corners[corners.count - 2], last) >= slope(last, point)
            {
                corners.removeLast()
            }
            corners.append(point)
        }
        var envelope = values.map { $0 ?? .infinity }
        for (from, to) in zip(corners, corners.dropFirst()) {
            for index in Int(from.x)..<Int(to.x) {
                envelope[index] = from.y + slope(from, to) * (Double(index) - from.x)
            }
        }
        return envelope
    }
}
