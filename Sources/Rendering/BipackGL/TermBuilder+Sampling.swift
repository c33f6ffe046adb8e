import BipackCore
import BipackDrawing

extension TermBuilder {
    func sample(_ surface: TextureSurface, mapping: Mapping, shapes: [FilterShape]?) throws -> Term {
        let planes = try surface.planes.map { try read($0, mapping: mapping, shapes: shapes) }
        guard !surface.isInterleaved else { return planes[0] }
        let alpha = planes.dropFirst(3).first ?? Term("plain", SIMD4<Double>.one)
        switch surface.model {
        case .rgb:
            return Term("joined", planes[0], planes[1], planes[2], alpha)
        case .gray:
            return Term("gray", planes[0])
        case .ycbcr(let matrix):
            let joined = Term("joined", planes[0], planes[1], planes[2], alpha)
            return Term("transformed", joined, matrix.toRGB, Components.zero, 0.0...1.0)
        }
    }

    /// Resamples a plane onto a grid that this area is a part of. The plane's edges repeat outwards.
    func read(_ plane: TexturePlane, mapping: Mapping, onto grid: SampleGrid = .full, shapes: [FilterShape]? = nil)
        throws
        -> Term
    {
        let lines = [0, 1].map { mapping.along($0, from: grid, to: plane.grid, shape: shapes?[$0]) }
        let first = plane.region.rect.origin + Point(lines[0].position(of: area.x), lines[1].position(of: area.y))
        if lines.allSatisfy({ $0.shift != nil }) {
            return plane.values(of: Term("copied", plane.texture, plane.region, first))
        }
        if lines.allSatisfy({ $0.shift != nil || ($0.shape == .linear && abs($0.step) <= 1) }) {
            let steps = Size(lines[0].step, lines[1].step)
            return plane.values(of: Term("enlarged", plane.texture, plane.region, first, steps))
        }
        return try filter(plane, across: lines[0], down: lines[1])
    }

    /// The rows in a pass of their own, and the columns in the pass that reads them.
    private func filter(_ plane: TexturePlane, across: AxisMapping, down: AxisMapping) throws -> Term {
        let columns = try taps(across, targets: area.columns, length: plane.size.width)
        let rows = try taps(down, targets: area.rows, length: plane.size.height)
        let used = columns.table.footprint(of: area.columns).clamped(to: 0..<plane.size.width)
        let left = Point(Double(used.lowerBound), 0)
        let upright = Term(
            "filtered", plane.texture, plane.region, plane.region.rect.origin + left, Point(0, 1), rows.list,
            rows.table.tapCount)
        let size = PixelSize(used.count, area.rows.count)
        let between = try TexturePlane(
            context.stored(plane.values(of: upright), size: size, format: plane.storedFormat), grid: .full)
        return between.values(
            of: Term(
                "filtered", between.texture, between.region, -left, Point(1, 0), columns.list, columns.table.tapCount))
    }

    /// For each target, an entry with its first sample, and then its weights in fours.
    private func taps(_ line: AxisMapping, targets: Range<Int>, length: Int) throws -> (
        table: FilterTable, list: Texture
    ) {
        let parameters = FilterTable.Parameters(mapping: line, targets: targets, length: length, tapMultiple: 4)
        let table = FilterTable.table(for: parameters)
        let list = try backend.list(for: parameters, count: targets.count * (table.tapCount / 4 + 1)) {
            (0..<targets.count).flatMap { target in
                let weights = table.weights + target * table.tapCount
                let fours = stride(from: 0, to: table.tapCount, by: 4).map {
                    SIMD4(weights[$0], weights[$0 + 1], weights[$0 + 2], weights[$0 + 3])
                }
                return [SIMD4(Float(table.starts[target]), 0, 0, 0)] + fours
            }
        }
        return (table, list)
    }
}
