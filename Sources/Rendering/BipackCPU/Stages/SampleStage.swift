import BipackCore
import BipackDrawing
import BipackKernelInterface

/// A surface, resampled and converted to a layout. Its edges repeat outwards.
final class SampleStage: Stage {
    private enum Conversion {
        case none
        case toRGB(red: Weights, green: Weights, blue: Weights)
        case changeMatrix(luma: Weights, blue: Weights, red: Weights)
    }

    let layout: PlaneLayout
    let surface: Surface
    let mapping: Mapping
    private let first: PlaneSampler
    /// Nil for a grey picture.
    private let others: (second: PlaneSampler, third: PlaneSampler)?
    private let fullAlpha: PlaneSampler?
    private let chromaAlpha: PlaneSampler?
    private let conversion: Conversion

    /// - Parameter shape: The filter, where the usual one is not wanted.
    init(_ surface: Surface, mapping: Mapping, at target: Target, shape: FilterShape? = nil) {
        let layout = target.layout
        let area = target.area
        let shapes = (shape ?? target.filter).map { [$0, $0] }
        precondition(layout == .rgb || surface.model != .rgb, "RGB becomes 4:2:0 in a SubsampleStage")
        let first = PlaneSampler(surface.color[0], mapping: mapping, onto: .full, area: area, shapes: shapes)
        let second = surface.color.dropFirst().first.map { plane in
            plane.grid == surface.color[0].grid && plane.size == surface.color[0].size && layout == .rgb
                ? first.reading(plane)
                : PlaneSampler(
                    plane, mapping: mapping, onto: layout.chroma, area: layout.chromaArea(area), shapes: shapes)
        }
        self.layout = layout
        self.surface = surface
        self.mapping = mapping
        self.first = first
        others = second.map { ($0, $0.reading(surface.color[2])) }
        fullAlpha = surface.alpha.first.map(first.reading)
        chromaAlpha = surface.alpha.dropFirst().first.flatMap { second?.reading($0) }
        conversion = Self.conversion(from: surface.model, to: layout)
    }

    private static func conversion(from model: PictureFormat.Model, to layout: PlaneLayout) -> Conversion {
        guard model != layout.model, model != .gray || layout == .rgb else { return .none }
        let toRGB = model.toRGB
        guard case .ycbcr420(let wanted) = layout else {
            return .toRGB(red: Weights(toRGB.first), green: Weights(toRGB.second), blue: Weights(toRGB.third))
        }
        let change = wanted.fromRGB * toRGB
        return .changeMatrix(luma: Weights(change.first), blue: Weights(change.second), red: Weights(change.third))
    }

    func alpha(_ area: PixelRect, on scratch: Scratch) -> Block<Float> {
        fullAlpha?.read(area, on: scratch) ?? scratch.block(area.size, filledWith: 1)
    }

    func tile(_ area: PixelRect, on scratch: Scratch) -> Tile? {
        let chromaArea = layout.chromaArea(area)
        guard let extent = extent(in: area) else { return nil }

        let color = ColorBlocks(
            first.read(area, on: scratch),
            others?.second.read(chromaArea, on: scratch) ?? scratch.block(chromaArea.size, filledWith: 0),
            others?.third.read(chromaArea, on: scratch) ?? scratch.block(chromaArea.size, filledWith: 0))
        switch conversion {
        case .none: break
        case .toRGB(let red, let green, let blue):
            scratch.kernels.convertToRGB(color, red: red, green: green, blue: blue)
        case .changeMatrix(let luma, let blue, let red):
            scratch.kernels.changeMatrix(color, luma: luma, blue: blue, red: red)
        }

        var tile = Tile(layout: layout, color: color)
        if !extent.fills(area), let full = fullAlpha?.read(area, on: scratch) {
            tile.alpha = Tile.Alpha(full: full, chroma: chromaAlpha?.read(chromaArea, on: scratch) ?? full)
        }
        return tile
    }

    func extent(in area: PixelRect) -> Extent? {
        guard surface.sharesOccupancy else { return Extent(area, isOpaque: fullAlpha == nil) }
        let full = fullAlpha?.extent(in: area)
        guard let chromaAlpha else { return full }
        let chroma = chromaAlpha.extent(in: layout.chromaArea(area))
        guard layout.isSubsampled else { return .mean(full, chroma) }
        return .mean(full?.aligned, chroma?.doubled)
    }
}

extension PictureFormat.Model {
    /// For Y′CbCr, and for grey, of which every matrix makes the same.
    var toRGB: ColorMatrix { if case .ycbcr(let matrix) = self { matrix.toRGB } else { YCbCrMatrix.bt709.toRGB } }
}
