import BipackCore
import BipackDrawing
import BipackKernelInterface
import BipackKernels

/// One plane in memory, with all that is needed to read it as values.
struct StoredPlane: BackendPlane {
    enum Samples {
        case bytes(Block<UInt8>)
        case words(Block<UInt16>)
    }

    private(set) var samples: Samples
    private(set) var size: PixelSize
    let coding: SampleCoding
    private(set) var grid: SampleGrid
    /// Nil if nothing is known of its values. All of it is then in memory.
    var occupancy: PlaneOccupancy?
    /// Keeps the memory alive.
    private let owner: AnyObject

    init(_ plane: Picture.Plane, bytesPerSample: Int, coding: SampleCoding, grid: SampleGrid, owner: AnyObject) {
        samples = bytesPerSample == 1 ? .bytes(Block(plane)) : .words(Block(plane))
        size = plane.size
        self.coding = coding
        self.grid = grid
        self.owner = owner
    }

    init(_ index: Int, of picture: Picture) {
        let levels = picture.format.levels(ofPlane: index)
        let legal = picture.format.legalSamples(ofPlane: index)
        var coding = SampleCoding(zero: Float(levels.zero), span: Float(levels.span))
        coding.lowest = Float(legal.lowerBound)
        coding.highest = Float(legal.upperBound)
        self.init(
            picture.planes[index], bytesPerSample: picture.format.bytesPerSample,
            coding: coding,
            grid: picture.format.grid(ofPlane: index), owner: picture.owner)
    }

    func cropped(to rect: Rect) -> StoredPlane {
        let (kept, grid) = grid.cropped(to: rect, in: size)
        var plane = self
        plane.size = kept.size
        plane.grid = grid
        plane.occupancy = occupancy?.cropped(to: kept)
        plane.samples =
            switch samples {
            case .bytes(let block): .bytes(block.part(kept))
            case .words(let block): .words(block.part(kept))
            }
        return plane
    }

    func load(_ area: PixelRect, into result: Block<Float>, on scratch: Scratch) {
        guard let occupancy else { return loadStored(area, into: result, on: scratch) }
        occupancy.forEachPart(of: area) { part, constant in
            let values = result.part(part.relative(to: area))
            guard let constant else { return loadStored(part, into: values, on: scratch) }
            scratch.kernels.fill(values, with: constant)
        }
    }

    private func loadStored(_ area: PixelRect, into result: Block<Float>, on scratch: Scratch) {
        switch samples {
        case .bytes(let block): scratch.kernels.load(block.part(area), coding, into: result)
        case .words(let block): scratch.kernels.load(block.part(area), coding, into: result)
        }
    }

    func filterRows(of area: PixelRect, _ taps: Taps, into result: Block<Float>, on scratch: Scratch) {
        guard occupancy?.isStored(area) != false else {
            return filterLoadedRows(of: area, taps, into: result, on: scratch)
        }
        switch samples {
        case .bytes(let block): scratch.kernels.filterRows(block.part(area), coding, taps, into: result)
        case .words(let block): scratch.kernels.filterRows(block.part(area), coding, taps, into: result)
        }
    }

    /// In strips, since a plane that is shrunk far would not fit the scratch memory.
    private func filterLoadedRows(of area: PixelRect, _ taps: Taps, into result: Block<Float>, on scratch: Scratch) {
        let mark = scratch.mark
        for left in stride(from: 0, to: result.width, by: Tile.size.width) {
            let width = min(Tile.size.width, result.width - left)
            let strip = PixelRect(columns: area.x + left..<area.x + left + width, rows: area.rows)
            let values = scratch.block(strip.size)
            load(strip, into: values, on: scratch)
            scratch.kernels.filterRows(
                values, taps, into: result.part(x: left, y: 0, width: width, height: result.height))
            scratch.mark = mark
        }
    }

    /// Interpolates at the places (u, v), which count samples from the first. All of the plane must be in memory.
    func read(u: Ramp, v: Ramp, size: PixelSize, on scratch: Scratch) -> Block<Float> {
        let result = scratch.block(size)
        let rows = scratch.block(PixelSize(size.width, 3))
        switch samples {
        case .bytes(let block): scratch.kernels.sample(block, coding, u: u, v: v, scratch: rows, into: result)
        case .words(let block): scratch.kernels.sample(block, coding, u: u, v: v, scratch: rows, into: result)
        }
        return result
    }

    func store(_ values: Block<Float>, at area: PixelRect, on scratch: Scratch) {
        precondition(values.size == area.size, "the values must fill the area")
        switch samples {
        case .bytes(let block): scratch.kernels.store(values, coding, into: block.part(area))
        case .words(let block): scratch.kernels.store(values, coding, into: block.part(area))
        }
    }
}
