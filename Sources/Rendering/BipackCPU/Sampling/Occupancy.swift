import BipackCore

/// Which cells of a stored picture are all transparent or all opaque, and which columns of each band of tiles are in
/// memory at all. Threads may set different bands at once.
final class Occupancy {
    enum State {
        case clear, mixed, opaque
    }

    /// The columns of one band of tiles.
    struct Band {
        /// The rest is transparent, and is not in memory.
        var stored = 0..<0
        /// Here alpha is 1, and only the colour is in memory.
        var solid = 0..<0
    }

    /// A bit for each of 64 cells in a row.
    private struct Word {
        var shown: UInt64 = 0
        var opaque: UInt64 = 0
    }

    /// A cell's width and height, as powers of 2.
    private let shift: (x: Int, y: Int)
    private let wordsAcross: Int
    private let words: UnsafeMutableBufferPointer<Word>
    let bands: UnsafeMutableBufferPointer<Band>

    /// All is clear at first, in cells of the size that `KernelSet.mark` has.
    convenience init(size: PixelSize) { self.init(size: size, shift: (3, 2)) }

    /// With a cell for each sample.
    @inline(__always)
    convenience init(size: PixelSize, state: (_ index: Int) -> State) {
        self.init(size: size, shift: (0, 0))
        for row in 0..<size.height {
            for index in 0..<wordsAcross {
                var word = Word()
                for column in 64 * index..<min(64 * index + 64, size.width) {
                    let found = state(row &* size.width &+ column)
                    word.shown |= (found == .clear ? 0 : 1) &<< column
                    word.opaque |= (found == .opaque ? 1 : 0) &<< column
                }
                words[row * wordsAcross + index] = word
            }
        }
    }

    private init(size: PixelSize, shift: (x: Int, y: Int)) {
        self.shift = shift
        wordsAcross = (size.width - 1) >> shift.x / 64 + 1
        words = .allocate(capacity: wordsAcross * ((size.height - 1) >> shift.y + 1))
        words.initialize(repeating: Word())
        bands = .allocate(capacity: (size.height - 1) / Tile.size.height + 1)
        bands.initialize(repeating: Band())
    }

    deinit {
        words.deallocate()
        bands.deallocate()
    }

    /// Sets the cells of at most a tile, which begins at a cell's corner, from what `mark` finds there.
    ///
    /// - Parameter mark: Marks the cells that are not clear, and those that are not opaque.
    @inline(__always)
    func set(
        _ area: PixelRect,
        mark: (_ shown: UnsafeMutablePointer<UInt64>, _ translucent: UnsafeMutablePointer<UInt64>) -> Void
    ) {
        let cells = cells(under: area)
        let all = UInt64.max &>> (64 - cells.columns.count)
        withUnsafeTemporaryAllocation(of: UInt64.self, capacity: 2 * Tile.size.height) { marks in
            marks.initialize(repeating: 0)
            mark(marks.baseAddress!, marks.baseAddress! + Tile.size.height)
            for (line, row) in cells.rows.enumerated() {
                let opaque = all & ~marks[Tile.size.height + line]
                for index in cells.x >> 6...(cells.columns.upperBound - 1) >> 6 {
                    words[row * wordsAcross + index].shown |= marks[line] << (cells.x - 64 * index)
                    words[row * wordsAcross + index].opaque |= opaque << (cells.x - 64 * index)
                }
            }
        }
    }

    /// The areas of a band must come from left to right.
    ///
    /// - Returns: Whether it has become a part of the band's solid columns, so that its alpha need not be written.
    func setOpaque(_ area: PixelRect) -> Bool {
        let cells = cells(under: area)
        set(area) { shown, _ in shown.update(repeating: .max &>> (64 - cells.columns.count), count: cells.rows.count) }
        let band = area.y / Tile.size.height
        let solid = bands[band].solid
        guard solid.isEmpty || solid.upperBound == area.x else { return false }
        bands[band].solid = (solid.isEmpty ? area.x : solid.lowerBound)..<area.columns.upperBound
        return true
    }

    /// The state that all cells under an area share, else `mixed`.
    func state(of area: PixelRect) -> State { extent(in: area).map { $0.fills(area) ? .opaque : .mixed } ?? .clear }

    func extent(in area: PixelRect) -> Extent? {
        let cells = cells(under: area)
        var shown = (start: Int.max, end: 0)
        var solid = 0..<0
        var run = 0..<0
        for index in cells.x >> 6...(cells.columns.upperBound - 1) >> 6 {
            var word = word(index, of: cells)
            let first = 64 * index
            guard word.shown != 0 else { continue }
            shown.start = min(shown.start, first + word.shown.trailingZeroBitCount)
            shown.end = first + 64 - word.shown.leadingZeroBitCount
            while word.opaque != 0 {
                let start = word.opaque.trailingZeroBitCount
                let end = start + (~(word.opaque &>> start)).trailingZeroBitCount
                run = (run.upperBound == first + start ? run.lowerBound : first + start)..<first + end
                solid = run.count > solid.count ? run : solid
                word.opaque &= .max << end
            }
        }
        guard shown.start < shown.end else { return nil }
        let columns = (shown.start &<< shift.x..<shown.end &<< shift.x).clamped(to: area.columns)
        return Extent(
            shown: PixelRect(columns: columns, rows: area.rows),
            solid: solid.lowerBound &<< shift.x..<solid.upperBound &<< shift.x)
    }

    /// Of some cells, the columns in one word in which any shows, and those in which all are opaque.
    @inline(__always)
    private func word(_ index: Int, of cells: PixelRect) -> Word {
        let columns = cells.columns.clamped(to: 64 * index..<64 * index + 64)
        let mask = (UInt64.max &>> (64 - columns.count)) &<< columns.lowerBound
        var result = Word(opaque: mask)
        for row in cells.rows {
            let word = words[row &* wordsAcross &+ index]
            result.shown |= word.shown & mask
            result.opaque &= word.opaque
        }
        return result
    }

    @inline(__always)
    private func cells(under area: PixelRect) -> PixelRect {
        PixelRect(
            columns: area.x &>> shift.x..<(area.columns.upperBound - 1) &>> shift.x + 1,
            rows: area.y &>> shift.y..<(area.rows.upperBound - 1) &>> shift.y + 1)
    }
}
