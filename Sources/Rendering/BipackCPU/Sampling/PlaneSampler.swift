import BipackCore
import BipackDrawing
import BipackKernelInterface

/// Reads a stored plane on another grid. Scaling, moving, and changing the chroma's resolution or siting are all this
/// one resampling. The plane's edges repeat outwards.
struct PlaneSampler {
    private enum Rule {
        /// Target sample i is the source's sample i + `shift`.
        case copy(shift: Int)
        /// Two target columns for each of the source, as when 4:2:0 chroma is read for every pixel.
        case double(AxisMapping)
        case filter(FilterTable)

        func footprint(of targets: Range<Int>) -> Range<Int> {
            switch self {
            case .copy(let shift):
                return targets.lowerBound + shift..<targets.upperBound + shift
            case .double(let mapping):
                let first = Int(mapping.position(of: targets.lowerBound).rounded(.down))
                return first..<first + (targets.count + 1) / 2 + 2
            case .filter(let table):
                return table.footprint(of: targets)
            }
        }
    }

    private var plane: StoredPlane
    private let columns: Rule
    private let rows: Rule

    /// - Parameters:
    ///   - area: All that will be read, in samples of `grid`.
    ///   - shapes: The filters across and down, where the usual ones are not wanted.
    init(_ plane: StoredPlane, mapping: Mapping, onto grid: SampleGrid, area: PixelRect, shapes: [FilterShape]? = nil) {
        func rule(_ axis: Int, _ targets: Range<Int>, length: Int) -> Rule {
            let line = mapping.along(axis, from: grid, to: plane.grid, shape: shapes?[axis])
            if let shift = line.shift { return .copy(shift: shift) }
            if axis == 0, line.shape == .linear, line.step == 0.5, abs(line.first) < 1e9 { return .double(line) }
            let parameters = FilterTable.Parameters(
                mapping: line, targets: targets, length: length, tapMultiple: axis == 0 ? 4 : 1)
            return .filter(.table(for: parameters))
        }
        self.plane = plane
        columns = rule(0, area.columns, length: plane.size.width)
        rows = rule(1, area.rows, length: plane.size.height)
    }

    /// A sampler for another plane of the same size and grid, which shares this one's tables.
    func reading(_ twin: StoredPlane) -> PlaneSampler {
        precondition(twin.size == plane.size && twin.grid == plane.grid, "the planes must be alike")
        var sampler = self
        sampler.plane = twin
        return sampler
    }

    /// The samples of the plane that an area is made from.
    func footprint(of area: PixelRect) -> PixelRect {
        let across = columns.footprint(of: area.columns)
        let padding = if case .filter(let table) = columns { table.padding } else { 0 }
        return PixelRect(columns: across.dropLast(padding), rows: rows.footprint(of: area.rows)).nearest(
            in: PixelRect(size: plane.size))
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
        let source = readRows(area.rows, columns: sourceColumns, on: scratch)
        if case .double(let mapping) = columns {
            let phase = mapping.position(of: area.x) - Double(sourceColumns.lowerBound)
            scratch.kernels.doubleColumns(source, phase: Float(phase), into: result)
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
