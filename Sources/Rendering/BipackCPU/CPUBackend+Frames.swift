import BipackCore
import BipackDrawing
import BipackKernelInterface

/// Drawing stages as output frames. A stage for 4:2:2 must reach one column to the left of the frame.
extension CPUBackend {
    func picture(of stage: any Stage, size: PixelSize, format: PictureFormat, isDithered: Bool = false) -> Picture {
        let frame = OutputFrame(Picture(size: size, format: format, pool: pool), isDithered: isDithered)
        forEachTile(of: PixelRect(size: size)) { area, scratch in frame.draw(stage, at: area, on: scratch) }
        return frame.picture
    }

    /// Layers over a picture, as `picture(of:over:isDithered:)` takes them.
    func stage(for layers: [Drawing<CPUBackend>.Layer], over base: Picture, layout: PlaneLayout) -> any Stage {
        let below = SampleStage(
            Surface(base), mapping: .identity, at: Target(area: PixelRect(size: base.size), layout: layout))
        return StackStage(layers.map(layer), background: .transparent, layout: layout, base: below)
    }

    /// Draws a stage in place of a picture that is in the output's format already. Where the stage is transparent, that
    /// picture's bytes are only copied. Elsewhere it must be opaque.
    func picture(of stage: any Stage, over base: Picture, isDithered: Bool) -> Picture {
        let frame = OutputFrame(Picture(size: base.size, format: base.format, pool: pool), isDithered: isDithered)
        forEachTile(of: PixelRect(size: base.size)) { area, scratch in
            if area.x == 0 {
                // Whole rows are copied far faster than tiles, and are then in cache for what lies over them.
                frame.copy(rows: area.rows, from: base)
            }
            guard let extent = stage.extent(in: area) else { return }
            let shown = frame.aligned(extent.shown)
            // Whole steps are drawn more quickly, but the picture keeps its own bytes beside what shows.
            extent.widened(in: area).forEachRun { run, _ in
                let drawn = frame.footprint(of: run)
                guard let tile = stage.tile(drawn, on: scratch) else { return }
                let kept = run.intersection(shown)
                frame.store(tile.part(frame.footprint(of: kept).relative(to: drawn)), at: kept, on: scratch)
            }
        }
        return frame.picture
    }
}

/// A frame that is being filled with tiles.
private struct OutputFrame {
    let picture: Picture
    private let planes: [StoredPlane]
    private let isDithered: Bool
    private let is422: Bool

    init(_ picture: Picture, isDithered: Bool) {
        self.picture = picture
        self.isDithered = isDithered
        planes = picture.planes.indices.map { StoredPlane($0, of: picture) }
        is422 = picture.format.chroma == .half
    }

    /// The smallest area around another that can be stored.
    func aligned(_ area: PixelRect) -> PixelRect {
        is422 ? PixelRect(columns: area.x & ~1..<(area.columns.upperBound + 1) & ~1, rows: area.rows) : area
    }

    /// The pixels that an area is made from.
    func footprint(of area: PixelRect) -> PixelRect { is422 ? area.withColumnAtLeft : area }

    func draw(_ stage: any Stage, at area: PixelRect, on scratch: Scratch) {
        let drawn = footprint(of: area)
        var tile =
            stage.tile(drawn, on: scratch) ?? Tile(.transparent, layout: stage.layout, size: drawn.size, on: scratch)
        if picture.format.hasAlpha {
            tile.unpremultiply(on: scratch)
            tile.addAlpha(on: scratch)
        }
        store(tile, at: area, on: scratch)
    }

    /// - Parameter tile: Of the area's footprint.
    func store(_ tile: Tile, at area: PixelRect, on scratch: Scratch) {
        let color = stored(tile, on: scratch)
        let chroma = samples(of: area, on: picture.format.chroma)
        store(color.first, in: planes[0], at: area, on: scratch)
        store(color.second, in: planes[1], at: chroma, on: scratch)
        store(color.third, in: planes[2], at: chroma, on: scratch)
        if picture.format.hasAlpha, let alpha = tile.alpha {
            planes[3].store(alpha.full, at: area, on: scratch)
        }
    }

    func copy(rows: Range<Int>, from source: Picture) {
        for (index, (from, to)) in zip(source.planes, picture.planes).enumerated() {
            let part = samples(of: PixelRect(columns: 0..<0, rows: rows), on: source.format.grid(ofPlane: index)).rows
            let rowBytes = to.size.width * source.format.bytesPerSample
            let rowsAtOnce = from.bytesPerRow == rowBytes && to.bytesPerRow == rowBytes ? part.count : 1
            for y in stride(from: part.lowerBound, to: part.upperBound, by: rowsAtOnce) {
                (to.base + y * to.bytesPerRow).copyMemory(
                    from: from.base + y * from.bytesPerRow, byteCount: rowsAtOnce * rowBytes)
            }
        }
    }

    /// A tile's colour in the frame's model, and on its grids.
    private func stored(_ tile: Tile, on scratch: Scratch) -> ColorBlocks {
        guard tile.layout == .rgb, case .ycbcr(let matrix) = picture.format.model else { return tile.color }
        scratch.transform(tile.color, by: matrix.fromRGB, offset: .zero, within: -1...1)
        guard is422 else { return tile.color }
        func halved(_ plane: Block<Float>) -> Block<Float> {
            let result = scratch.block(PixelSize(plane.width / 2, plane.height))
            scratch.kernels.halveColumns(plane, into: result)
            return result
        }
        return ColorBlocks(tile.color.first.withoutFirstColumn, halved(tile.color.second), halved(tile.color.third))
    }

    private func store(_ values: Block<Float>, in plane: StoredPlane, at area: PixelRect, on scratch: Scratch) {
        if isDithered {
            scratch.kernels.dither(values, x: area.x, y: area.y, step: 1 / plane.coding.span)
        }
        plane.store(values, at: area, on: scratch)
    }

    private func samples(of area: PixelRect, on grid: SampleGrid) -> PixelRect {
        let across = grid.spacing.width
        let down = grid.spacing.height
        return PixelRect(
            columns: area.x / across..<area.columns.upperBound / across,
            rows: area.y / down..<area.rows.upperBound / down)
    }
}
