import BipackCore
import BipackKernelInterface
import BipackKernels

/// One plane in memory, with all that is needed to read it as values.
struct StoredPlane {
    enum Samples {
        case bytes(Block<UInt8>)
        case words(Block<UInt16>)
    }

    let samples: Samples
    let size: PixelSize
    let coding: SampleCoding
    let grid: SampleGrid

    init(_ plane: Picture.Plane, bytesPerSample: Int, coding: SampleCoding, grid: SampleGrid) {
        samples = bytesPerSample == 1 ? .bytes(Block(plane)) : .words(Block(plane))
        size = plane.size
        self.coding = coding
        self.grid = grid
    }

    init(_ index: Int, of picture: Picture) {
        let levels = picture.format.levels(ofPlane: index)
        self.init(
            picture.planes[index], bytesPerSample: picture.format.bytesPerSample,
            coding: SampleCoding(zero: Float(levels.zero), span: Float(levels.span)),
            grid: picture.format.grid(ofPlane: index))
    }

    func load(_ area: PixelRect, into result: Block<Float>, on bench: Workbench) {
        switch samples {
        case .bytes(let block): bench.kernels.load(block.part(area), coding, into: result)
        case .words(let block): bench.kernels.load(block.part(area), coding, into: result)
        }
    }

    func filterRows(of area: PixelRect, _ taps: Taps, into result: Block<Float>, on bench: Workbench) {
        switch samples {
        case .bytes(let block): bench.kernels.filterRows(block.part(area), coding, taps, into: result)
        case .words(let block): bench.kernels.filterRows(block.part(area), coding, taps, into: result)
        }
    }

    func store(_ values: Block<Float>, at area: PixelRect, on bench: Workbench) {
        precondition(values.size == area.size, "the values must fill the area")
        switch samples {
        case .bytes(let block): bench.kernels.store(values, coding, into: block.part(area))
        case .words(let block): bench.kernels.store(values, coding, into: block.part(area))
        }
    }
}
