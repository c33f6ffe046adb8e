import BipackCore
import BipackDrawing
import BipackKernelInterface

/// Reads a stored plane on another grid. Scaling, moving, and changing the chroma's resolution or siting are all this
/// one resampling. The plane's edges repeat outwards.
final class PlaneSampler {
    private enum Rule {
        /// Target sample i is the source's sample i + `shift`.
        case copy(shift: Int)
        /// Two target columns for each of the source, as when 4:2:0 chroma is read for every pixel.
        case double(AxisMapping)
        /// The same weights for every target column, the first of which is for the source's column `shift` further on.
        case convolve(FilterTable, shift: Int)
        case filter(FilterTable)

        func footprint(of targets: Range<Int>) -> Range<Int> {
            switch self {
            case .copy(let shift):
                return targets.lowerBound + shift..<targets.upperBound + shift
            case .double(let mapping):
                let first = Int(mapping.position(of: targets.lowerBound).rounded(.down))
                return first..<first + (targets.count + 1) / 2 + 2
            case .convolve(let table, let shift):
                return targets.lowerBound + shift..<targets.upperBound + shift + table.tapCount - 1
            case .filter(let table):
                return table.footprint(of: targets)
            }
        }
    }

    private let plane: StoredPlane
    private let across: AxisMapping
    private let columns: Rule
    private let rows: Rule

    /// - Parameters:
    ///   - area: All that will be read, in samples of `grid`.
    ///   - shapes: The filters across and down, where the usual ones are not wanted.
    init(_ plane: StoredPlane, mapping: Mapping, onto grid: SampleGrid, area: PixelRect, shapes: [FilterShape]? = nil) {
        let lines = [0, 1].map { mapping.along($0, from: grid, to: plane.grid, shape: shapes?[$0]) }
        func rule(_ axis: Int, _ targets: Range<Int>, length: Int) -> Rule {
            let line = lines[axis]
            if let shift = line.shift { return .copy(shift: shift) }
            if axis == 0, line.shape == .linear, line.step == 0.5, abs(line.first) < 1e9 { return .double(line) }
            if axis == 0, let (table, shift) = FilterTable.convolution(for: line) {
                return .convolve(table, shift: shift)
            }
            let parameters = FilterTable.Parameters(
                mapping: line, targets: targets, length: length, tapMultiple: axis == 0 ? 4 : 1)
            return .filter(.table(for: parameters))
        }
        self.plane = plane
        across = lines[0]
        columns = rule(0, area.columns, length: plane.size.width)
        rows = rule(1, area.rows, length: plane.size.height)
    }

    private init(_ twin: StoredPlane, like other: PlaneSampler) {
        plane = twin
        across = other.across
        columns = other.columns
        rows = other.rows
    }

    /// A sampler for another plane of the same size and grid, which shares this one's tables.
    func reading(_ twin: StoredPlane) -> PlaneSampler {
        precondition(twin.size == plane.size && twin.grid == plane.grid, "the planes must be alike")
        return PlaneSampler(twin, like: self)
    }

    /// The samples of the plane that an area is made from.
    func footprint(of area: PixelRect) -> PixelRect {
        let across = columns.footprint(of: area.columns)
        let padding = if case .filter(let table) = columns { table.padding } else { 0 }
        return PixelRect(columns: across.dropLast(padding), rows: rows.footprint(of: area.rows)).nearest(
            in: PixelRect(size: plane.size))
    }

    /// Where the values are not 0, and where they are 1.
    func extent(in area: PixelRect) -> Extent? {
        guard let occupancy = plane.occupancy else { return Extent(area) }
        return extent(in: area, from: occupancy)
    }

    /// The same by another occupancy than the plane's own.
    func extent(in area: PixelRect, from occupancy: PlaneOccupancy) -> Extent? {
        let samples = footprint(of: area)
        guard let found = occupancy.extent(in: samples) else { return nil }
        guard !found.fills(samples) else { return Extent(area, isOpaque: true) }
        if case .copy(let shift) = columns, samples.columns == columns.footprint(of: area.columns) {
            let moved = { (columns: Range<Int>) in columns.lowerBound - shift..<columns.upperBound - shift }
            return Extent(
                shown: PixelRect(columns: moved(found.shown.columns), rows: area.rows), solid: moved(found.solid))
        }
        // What reaches the footprint's side may as well go on beyond it, as the plane's edges do.
        func targets(near columns: Range<Int>, within reach: Double) -> Range<Int> {
            let low = columns.lowerBound == samples.x ? -.infinity : Double(columns.lowerBound) - reach
            let high =
                columns.upperBound == samples.columns.upperBound ? .infinity : Double(columns.upperBound - 1) + reach
            return columns.isEmpty ? 0..<0 : across.targets(from: low, to: high, among: area.columns)
        }
        let radius = across.radius
        return Extent(
            shown: PixelRect(columns: targets(near: found.shown.columns, within: radius), rows: area.rows),
            solid: targets(near: found.solid, within: -radius))
    }

    func read(_ area: PixelRect, on scratch: Scratch) -> Block<Float> {
        let sourceColumns = columns.footprint(of: area.columns)
        if case .copy = columns {
            return readRows(area.rows, columns: sourceColumns, on: scratch)
        }
        if case .filter(let across) = columns, case .filter(let down) = rows,
            down.footprint(of: area.rows).count < area.rows.count
        {
            return enlarge(area, across: across, down: down, on: scratch)
        }
        let result = scratch.block(PixelSize(area.size.roundedUpToEven.width, area.rows.count))
        let exact = result.part(PixelRect(size: area.size))
        let mark = scratch.mark
        // A few more columns make whole vectors, which is quicker than single ones at the end of each row.
        let padded = sourceColumns.lowerBound..<sourceColumns.lowerBound + (sourceColumns.count + 7) & -8
        let source = readRows(area.rows, columns: padded, on: scratch)
        if case .double(let mapping) = columns {
            let phase = mapping.position(of: area.x) - Double(sourceColumns.lowerBound)
            scratch.kernels.doubleColumns(source, phase: Float(phase), into: result)
        } else if case .convolve(let table, _) = columns {
            scratch.kernels.convolveColumns(source, weights: table.weights, count: table.tapCount, into: exact)
        } else if case .filter(let table) = columns {
            scratch.kernels.filterColumns(
                source, table.taps(from: area.x, origin: sourceColumns.lowerBound), into: exact)
        }
        scratch.mark = mark
        return exact
    }

    /// Filters horizontally first, while there are still few rows, since that pass costs more.
    private func enlarge(_ area: PixelRect, across: FilterTable, down: FilterTable, on scratch: Scratch) -> Block<Float>
    {
        let result = scratch.block(area.size)
        let mark = scratch.mark
        defer { scratch.mark = mark }
        let wanted = PixelRect(columns: across.footprint(of: area.columns), rows: down.footprint(of: area.rows))
        let found = wanted.nearest(in: PixelRect(size: plane.size))
        let source = scratch.block(wanted.size)
        let wide = scratch.block(PixelSize(area.columns.count, wanted.rows.count))
        plane.load(found, into: source.part(wanted.place(of: found)), on: scratch)
        source.repeatEdges(of: wanted.place(of: found))
        scratch.kernels.filterColumns(source, across.taps(from: area.x, origin: wanted.x), into: wide)
        scratch.kernels.filterRows(wide, down.taps(from: area.y, origin: wanted.y), into: result)
        return result
    }

    /// The vertical pass. It comes first because it vectorises best.
    private func readRows(_ targets: Range<Int>, columns wanted: Range<Int>, on scratch: Scratch) -> Block<Float> {
        let result = scratch.block(PixelSize(wanted.count, targets.count))
        let footprint = PixelRect(columns: wanted, rows: rows.footprint(of: targets))
        let source = footprint.nearest(in: PixelRect(size: plane.size))
        var known = footprint.place(of: source)
        if case .filter(let table) = rows {
            known.rows = 0..<targets.count
            let taps = table.taps(from: targets.lowerBound, origin: source.y)
            plane.filterRows(of: source, taps, into: result.part(known), on: scratch)
        } else {
            plane.load(source, into: result.part(known), on: scratch)
        }
        result.repeatEdges(of: known)
        return result
    }
}

extension FilterTable {
    /// The taps of the targets from `target` on, for a block that begins at the source's sample `origin`.
    fileprivate func taps(from target: Int, origin: Int) -> Taps {
        let entry = target - targets.lowerBound
        return Taps(starts: starts + entry, weights: weights + entry * tapCount, count: tapCount, origin: origin)
    }
}

extension PixelRect {
    /// Where a result of `nearest(in:)` goes in a block that stands for this rectangle.
    func place(of found: PixelRect) -> PixelRect {
        let left = (found.x - x).clamped(to: 0...columns.count - found.columns.count)
        let top = (found.y - y).clamped(to: 0...rows.count - found.rows.count)
        return PixelRect(columns: left..<left + found.columns.count, rows: top..<top + found.rows.count)
    }
}

extension Block<Float> {
    /// Fills what lies outside `known`, a few samples at most, with the nearest sample inside.
    func repeatEdges(of known: PixelRect) {
        guard known.size != size else { return }
        let left = known.x
        let right = known.columns.upperBound
        for y in known.rows {
            self[y].update(repeating: self[y][left], count: left)
            (self[y] + right).update(repeating: self[y][right - 1], count: width - right)
        }
        for y in 0..<height where !known.rows.contains(y) {
            self[y].update(from: self[y < known.y ? known.y : known.rows.upperBound - 1], count: width)
        }
    }
}
