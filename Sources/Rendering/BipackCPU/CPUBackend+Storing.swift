import BipackCore
import BipackDrawing
import BipackKernelInterface

/// Drawing stages and planes into memory, so that they can be resampled or used again.
extension CPUBackend {
    /// An area of a stage. The surface lies where the area is.
    func surface(of stage: any Stage, area whole: PixelRect) -> Surface {
        let layout = stage.layout
        if let sampled = stage as? SampleStage, sampled.mapping == .identity, sampled.surface.model == layout.model,
            sampled.surface.alpha.isEmpty, sampled.surface.color[0].grid.spacing == SampleGrid.full.spacing
        {
            return sampled.surface.map { $0.cropped(to: whole.rect) }
        }
        let isOpaque = stage.extent(in: whole)?.fills(whole) == true
        let alphaGrids = isOpaque ? [] : layout.isSubsampled ? [.full, layout.chroma] : [SampleGrid.full]
        let planes = ([.full, layout.chroma, layout.chroma] + alphaGrids).map { grid in
            blankPlane(
                grid.sampleCount(in: whole.size),
                grid: SampleGrid(spacing: grid.spacing, origin: grid.origin + whole.rect.origin))
        }
        let occupancy = Occupancy(size: whole.size)
        let extent = { isOpaque ? Extent($0, isOpaque: true) : stage.extent(in: $0) }
        forEachRun(of: whole, stored: occupancy, extent: extent) { run, state, scratch in
            let drawn = state == .clear ? nil : stage.tile(run, on: scratch)
            var tile = drawn ?? Tile(.transparent, layout: layout, size: run.size, on: scratch)
            let place = run.relative(to: whole)
            if state == .opaque {
                tile.alpha = nil
            }
            if tile.alpha == nil, !occupancy.setOpaque(place) {
                tile.addAlpha(on: scratch)
            } else if drawn != nil, tile.alpha != nil {
                occupancy.measure(tile, at: place, on: scratch)
            }
            Self.store(tile, at: place, in: planes, on: scratch)
        }
        return Surface(model: layout.model, planes: planes, occupancy: occupancy)
    }

    /// The alpha of an area of a stage. The plane lies where the area is.
    func alpha(of stage: any Stage, area whole: PixelRect) -> StoredPlane {
        let corner = PixelRect(size: whole.size).relative(to: whole)
        return sparsePlane(whole.size, grid: .full(at: whole)) { area in
            stage.extent(in: area.relative(to: corner))?.relative(to: whole)
        } values: { area, scratch in
            stage.alpha(area.relative(to: corner), on: scratch)
        }
    }

    /// An area of an RGB stage, kept for warping.
    func packed(_ stage: any Stage, area whole: PixelRect) -> PackedSurface {
        var surface = PackedSurface(area: whole, pool: pool)
        let bounds = ConvexBounds(area: whole)
        let isOpaque = Locked(true)
        forEachTile(of: whole) { [surface] area, scratch in
            let drawn = stage.tile(area, on: scratch)
            var tile = drawn ?? Tile(.transparent, layout: .rgb, size: area.size, on: scratch)
            if tile.alpha != nil {
                isOpaque.withLock { $0 = false }
            }
            tile.addAlpha(on: scratch)
            guard let alpha = tile.alpha?.full else { return }
            let place = surface.pixels.part(area.relative(to: whole))
            scratch.kernels.pack(tile.color, alpha: alpha, Self.surfaceCoding, into: place)
            drawn.map { bounds.note($0, at: area, on: scratch) }
        }
        surface.hull = bounds.hull()
        surface.isOpaque = isOpaque.withLock { $0 }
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

    /// A small plane of values that are in memory. Storing it takes less time than waking another thread.
    func plane(holding values: Block<Float>, grid: SampleGrid) -> StoredPlane {
        let plane = blankPlane(values.size, grid: grid)
        plane.store(values, at: PixelRect(size: values.size), on: ownScratch)
        return plane
    }

    /// Like `plane(_:grid:values:)`, for a plane that is mostly 0 or 1. Only what the extents leave open is computed.
    func sparsePlane(
        _ size: PixelSize, grid: SampleGrid, extent: @escaping (PixelRect) -> Extent?,
        values: @escaping (PixelRect, Scratch) -> Block<Float>
    ) -> StoredPlane {
        var plane = blankPlane(size, grid: grid)
        let occupancy = Occupancy(size: size)
        forEachRun(of: PixelRect(size: size), stored: occupancy, extent: extent) { [plane] run, state, scratch in
            if state == .opaque, occupancy.setOpaque(run) { return }
            let block =
                state == .mixed ? values(run, scratch) : scratch.block(run.size, filledWith: state == .clear ? 0 : 1)
            if state == .mixed {
                occupancy.measure(block, at: run, on: scratch)
            }
            plane.store(block, at: run, on: scratch)
        }
        plane.occupancy = PlaneOccupancy(occupancy)
        return plane
    }

    /// Goes through each band from its first column that shows to its last, in runs that begin at the corners of cells.
    private func forEachRun(
        of whole: PixelRect, stored occupancy: Occupancy, extent: @escaping (PixelRect) -> Extent?,
        _ body: @escaping (PixelRect, Occupancy.State, Scratch) -> Void
    ) {
        forEachBand(of: whole) { band, scratch in
            guard let known = extent(band)?.widened(in: band) else { return }
            let stored = PixelRect(columns: known.shown.columns, rows: band.rows)
            occupancy.bands[(band.y - whole.y) / Tile.size.height].stored = stored.relative(to: whole).columns
            scratch.forEachTile(of: stored) { area in
                guard area.columns.clamped(to: known.solid) != area.columns else { return body(area, .opaque, scratch) }
                guard var own = extent(area)?.widened(in: area) else { return body(area, .clear, scratch) }
                own.shown.rows = area.rows
                own.forEachRun { body($0, $1 ? .opaque : .mixed, scratch) }
                own.forEachGap(in: area) { body($0, .clear, scratch) }
            }
        }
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
}

extension Surface {
    /// From three planes of colour and any of alpha, which are dropped if all is opaque.
    fileprivate init(model: PictureFormat.Model, planes: [StoredPlane], occupancy: Occupancy) {
        self.init(model: model, color: Array(planes[..<3]))
        guard occupancy.state(of: PixelRect(size: planes[0].size)) != .opaque else { return }
        let sparse = planes.enumerated().map { index, stored in
            var plane = stored
            plane.occupancy = PlaneOccupancy(occupancy, isSubsampled: plane.grid.spacing.width > 1, isAlpha: index >= 3)
            return plane
        }
        color = Array(sparse[..<3])
        alpha = Array(sparse[3...])
        sharesOccupancy = true
    }
}
