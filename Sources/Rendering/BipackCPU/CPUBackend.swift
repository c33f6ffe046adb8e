import BipackCore
import BipackDrawing
import BipackKernelInterface
import BipackPlan

/// The CPU renderer's backend. It draws stages into memory, tile by tile, on the threads of a pool.
final class CPUBackend {
    /// Sixteen bits for −2 to 2: finer than any source, with room for chroma's sign and for a filter's overshoot.
    static let surfaceCoding = SampleCoding(zero: 32768, span: 16384)

    /// Runs a user's shader on `rgba` pictures, and gives premultiplied colour.
    var runShader: ([Picture], ShaderCall) throws -> Picture = { pictures, _ in pictures[0] }
    let pool = BufferPool()
    let threadPool: ThreadPool
    private let scratches: [Scratch]

    init(threads: Int, kernels: any KernelSet) {
        threadPool = ThreadPool(size: threads)
        scratches = (0..<threadPool.size).map { _ in Scratch(kernels: kernels) }
    }

    /// An area of a stage, kept so that it can be resampled or used again. It lies where the area is.
    func surface(of stage: any Stage, area whole: PixelRect) -> Surface {
        let layout = stage.layout
        if let sampled = stage as? SampleStage, sampled.mapping == .identity, sampled.surface.model == layout.model,
            sampled.surface.alpha.isEmpty, sampled.surface.color[0].grid.spacing == SampleGrid.full.spacing
        {
            return sampled.surface.map { $0.cropped(to: whole.rect) }
        }
        let grids = [.full, layout.chroma, layout.chroma, .full] + (layout == .rgb ? [] : [layout.chroma])
        let planes = grids.map { grid in
            blankPlane(
                grid.sampleCount(in: whole.size),
                grid: SampleGrid(spacing: grid.spacing, origin: grid.origin + whole.rect.origin))
        }
        let occupancy = Occupancy(size: whole.size)
        forEachTile(of: whole) { area, scratch in
            let drawn = stage.tile(area, on: scratch)
            let place = area.relative(to: whole)
            occupancy.set(drawn.map { $0.alpha == nil ? .opaque : .mixed } ?? .clear, forTile: place)
            var tile = drawn ?? Tile(.transparent, layout: layout, size: area.size, on: scratch)
            tile.addAlpha(on: scratch)
            Self.store(tile, at: place, in: planes, on: scratch)
        }
        let isOpaque = occupancy.state(of: PixelRect(size: whole.size)) == .opaque
        return Surface(
            model: layout.model, color: Array(planes[..<3]), alpha: isOpaque ? [] : Array(planes[3...]),
            occupancy: occupancy)
    }

    /// An area of an RGB stage, kept for warping.
    func packed(_ stage: any Stage, area whole: PixelRect) -> PackedSurface {
        var surface = PackedSurface(area: whole, pool: pool)
        let bounds = ConvexBounds(area: whole)
        forEachTile(of: whole) { [surface] area, scratch in
            var tile = stage.tile(area, on: scratch) ?? Tile(.transparent, layout: .rgb, size: area.size, on: scratch)
            surface.occupancy.set(tile.alpha == nil ? .opaque : .mixed, forTile: area.relative(to: whole))
            tile.addAlpha(on: scratch)
            guard let alpha = tile.alpha?.full else { return }
            let place = surface.pixels.part(area.relative(to: whole))
            scratch.kernels.pack(tile.color, alpha: alpha, Self.surfaceCoding, into: place)
            bounds.note(alpha, at: area, on: scratch)
        }
        surface.hull = bounds.hull()
        return surface
    }

    /// One plane of computed values.
    func plane(_ size: PixelSize, grid: SampleGrid, values: @escaping (PixelRect, Scratch) -> Block<Float>)
        -> StoredPlane
    {
        let plane = blankPlane(size, grid: grid)
        forEachTile(of: PixelRect(size: size)) { area, scratch in
            plane.store(values(area, scratch), at: area, on: scratch)
        }
        return plane
    }

    private func blankPlane(_ size: PixelSize, grid: SampleGrid) -> StoredPlane {
        let memory = pool.planes(of: [size], bytesPerSample: 2)
        return StoredPlane(
            memory.planes[0], bytesPerSample: 2, coding: Self.surfaceCoding, grid: grid, owner: memory.owner)
    }

    private static func store(_ tile: Tile, at area: PixelRect, in planes: [StoredPlane], on scratch: Scratch) {
        var index = 0
        tile.forEachPlane { values, grid in

            planes[index].store(values, at: grid == .full ? area : tile.layout.chromaArea(area), on: scratch)
            index += 1
        }
    }

    /// Threads take whole rows of tiles, so that each reads and writes long runs of memory.
    func forEachTile(of area: PixelRect, _ body: @escaping (PixelRect, Scratch) -> Void) {
        let bands = (area.rows.count - 1) / Tile.size.height + 1
        threadPool.run(bands) { [scratches] band, thread in
            let top = area.y + band * Tile.size.height
            let rows = top..<min(top + Tile.size.height, area.rows.upperBound)
            for left in stride(from: area.x, to: area.columns.upperBound, by: Tile.size.width) {
                let columns = left..<min(left + Tile.size.width, area.columns.upperBound)
                scratches[thread].mark = Scratch.Mark()
                body(PixelRect(columns: columns, rows: rows), scratches[thread])
            }
        }
    }
}
