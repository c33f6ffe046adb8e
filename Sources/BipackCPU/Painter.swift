import BipackCore
import BipackKernelInterface

/// Draws stages into memory, tile by tile, on every thread of a crew.
final class Painter {
    /// Sixteen bits for −2 to 2: finer than any source, with room for chroma's sign and for a filter's overshoot.
    private static let surfaceCoding = SampleCoding(zero: 32768, span: 16384)

    let pool = BufferPool()
    private let crew: Crew
    private let benches: [Workbench]

    init(threads: Int, kernels: any KernelSet) {
        crew = Crew(size: threads)
        benches = (0..<crew.size).map { _ in Workbench(kernels: kernels) }
    }

    /// The output, with its last row and column repeated up to the padded size.
    func picture(of stage: any Stage, size: PixelSize, paddedTo padded: PixelSize, format: PictureFormat) -> Picture {
        let layout = stage.layout
        let canvas = PixelRect(size: padded)
        let picture = Picture(size: canvas.size, format: format, pool: pool)
        let planes = picture.planes.indices.map { StoredPlane($0, of: picture) }
        forEachTile(of: canvas) { area, bench in
            var tile = stage.tile(area, on: bench) ?? Tile(.transparent, layout: layout, size: area.size, on: bench)
            let inside = area.intersection(PixelRect(size: size)).relative(to: area)
            tile.forEachPlane { plane, grid in
                if grid == .full { plane.repeatEdges(of: inside) }
            }
            if format.hasAlpha {
                tile.unpremultiply(on: bench)
                tile.addAlpha(on: bench)
            }
            Self.store(tile, at: area, in: planes, on: bench)
        }
        return picture
    }

    /// An area of a stage, kept so that it can be resampled or used again.
    func surface(of stage: any Stage, area whole: PixelRect) -> Surface {
        let layout = stage.layout
        let grids = [.full, layout.chroma, layout.chroma, .full] + (layout == .rgb ? [] : [layout.chroma])
        let memory = pool.planes(of: grids.map { $0.sampleCount(in: whole.size) }, bytesPerSample: 2)
        let planes = zip(memory.planes, grids).map {
            StoredPlane($0, bytesPerSample: 2, coding: Self.surfaceCoding, grid: $1)
        }
        let occupancy = Occupancy(size: whole.size)
        forEachTile(of: whole) { area, bench in
            let drawn = stage.tile(area, on: bench)
            let place = area.relative(to: whole)
            occupancy.set(drawn.map { $0.alpha == nil ? .opaque : .mixed } ?? .clear, forTile: place)
            var tile = drawn ?? Tile(.transparent, layout: layout, size: area.size, on: bench)
            tile.addAlpha(on: bench)
            Self.store(tile, at: place, in: planes, on: bench)
        }
        let alpha = Surface.Alpha(full: planes[3], chroma: planes.dropFirst(4).first, occupancy: occupancy)
        return Surface(model: layout.model, color: Array(planes[..<3]), alpha: alpha, owner: memory.owner)
    }

    /// Stores as many of the tile's planes as there are places for.
    private static func store(_ tile: Tile, at area: PixelRect, in planes: [StoredPlane], on bench: Workbench) {
        var index = 0
        tile.forEachPlane { values, grid in
            guard index < planes.count else { return }
            planes[index].store(values, at: grid == .full ? area : tile.layout.chromaArea(area), on: bench)
            index += 1
        }
    }

    /// Threads take whole rows of tiles, so that each reads and writes long runs of memory.
    private func forEachTile(of area: PixelRect, _ body: @escaping (PixelRect, Workbench) -> Void) {
        let bands = (area.rows.count - 1) / Tile.size.height + 1
        crew.share(bands) { [benches] band, member in
            let top = area.y + band * Tile.size.height
            let rows = top..<min(top + Tile.size.height, area.rows.upperBound)
            for left in stride(from: area.x, to: area.columns.upperBound, by: Tile.size.width) {
                let columns = left..<min(left + Tile.size.width, area.columns.upperBound)
                benches[member].mark = Workbench.Mark()
                body(PixelRect(columns: columns, rows: rows), benches[member])
            }
        }
    }
}
