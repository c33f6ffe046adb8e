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
        plane.samples =
            switch samples {
            case .bytes(let block): .bytes(block.part(kept))
            case .words(let block): .words(block.part(kept))
            }
        return plane
    }

    func load(_ area: PixelRect, into result: Block<Float>, on scratch: Scratch) {
        switch samples {
        case .bytes(let block): scratch.kernels.load(block.part(area), coding, into: result)
        case .words(let block): scratch.kernels.load(block.part(area), coding, into: result)
        }
    }

    func filterRows(of area: PixelRect, _ taps: Taps, into result: Block<Float>, on scratch: Scratch) {
        switch samples {
        case .bytes(let block): scratch.kernels.filterRows(block.part(area), coding, taps, into: result)
        case .words(let block): scratch.kernels.filterRows(block.part(area), coding, taps, into: result)
        }
    }

    func store(_ values: Block<Float>, at area: PixelRect, on scratch: Scratch) {
        precondition(values.size == area.size, "the values must fill the area")
        switch samples {
        case .bytes(let block): scratch.kernels.store(values, coding, into: block.part(area))
        case .words(let block): scratch.kernels.store(values, coding, into: block.part(area))
        }
    }
}
