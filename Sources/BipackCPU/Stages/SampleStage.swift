import BipackCore
import BipackKernelInterface

/// A surface, stretched over a rectangle and converted to a layout. Its edges repeat outwards.
final class SampleStage: Stage {
    private enum Conversion {
        case none
        case toRGB(red: Weights, green: Weights, blue: Weights)
        case toBT709(luma: Weights, blue: Weights, red: Weights)
    }

    let layout: Layout
    private let surface: Surface
    private let first: PlaneSampler
    /// Nil for a grey picture.
    private let others: (second: PlaneSampler, third: PlaneSampler)?
    private let alpha: PlaneSampler?
    private let chromaAlpha: PlaneSampler?
    private let conversion: Conversion

    /// - Parameter area: All that will be asked for.
    init(_ surface: Surface, over frame: Rect, layout: Layout, area: PixelRect) {
        precondition(layout == .rgb || surface.model != .rgb, "RGB becomes 4:2:0 in a SubsampleStage")
        let mapping = Mapping(of: surface.size, over: frame)
        let first = PlaneSampler(surface.color[0], mapping: mapping, onto: .full, area: area)
        let second = surface.color.dropFirst().first.map { plane in
            plane.grid == .full && layout == .rgb
                ? first.reading(plane)
                : PlaneSampler(plane, mapping: mapping, onto: layout.chroma, area: layout.chromaArea(area))
        }
        self.layout = layout
        self.surface = surface
        self.first = first
        others = second.map { ($0, $0.reading(surface.color[2])) }
        alpha = surface.alpha.map { first.reading($0.full) }
        chromaAlpha = surface.alpha?.chroma.flatMap { second?.reading($0) }
        conversion = Self.conversion(from: surface.model, to: layout)
    }

    private static func conversion(from model: PictureFormat.Model, to layout: Layout) -> Conversion {
        guard model != layout.model, model != .gray || layout == .rgb else { return .none }
        let toRGB = if case .ycbcr(let matrix) = model { matrix.toRGB } else { YCbCrMatrix.bt709.toRGB }
        if layout == .rgb {
            return .toRGB(red: Weights(toRGB.first), green: Weights(toRGB.second), blue: Weights(toRGB.third))
        }
        let change = YCbCrMatrix.bt709.fromRGB * toRGB
        return .toBT709(luma: Weights(change.first), blue: Weights(change.second), red: Weights(change.third))
    }

    func tile(_ area: PixelRect, on bench: Workbench) -> Tile? {
        let chromaArea = layout.chromaArea(area)
        let state = state(of: area)
        guard state != .clear else { return nil }

        let color = ColorBlocks(
            first.read(area, on: bench),
            others?.second.read(chromaArea, on: bench) ?? bench.block(chromaArea.size, filledWith: 0),
            others?.third.read(chromaArea, on: bench) ?? bench.block(chromaArea.size, filledWith: 0))
        switch conversion {
        case .none: break
        case .toRGB(let red, let green, let blue): bench.kernels.convertToRGB(color, red: red, green: green, blue: blue)
        case .toBT709(let luma, let blue, let red): bench.kernels.changeMatrix(color, luma: luma, blue: blue, red: red)
        }

        var tile = Tile(layout: layout, color: color)
        if state == .mixed, let full = alpha?.read(area, on: bench) {
            tile.alpha = Tile.Alpha(full: full, chroma: chromaAlpha?.read(chromaArea, on: bench) ?? full)
        }
        return tile
    }

    private func state(of area: PixelRect) -> Occupancy.State {
        guard let occupancy = surface.alpha?.occupancy else { return .opaque }
        guard let chroma = chromaAlpha?.footprint(of: layout.chromaArea(area)) else {
            return occupancy.state(of: first.footprint(of: area))
        }
        let underChroma = PixelRect(
            columns: 2 * chroma.x..<2 * chroma.columns.upperBound, rows: 2 * chroma.y..<2 * chroma.rows.upperBound)
        let state = occupancy.state(of: underChroma)
        return state == occupancy.state(of: first.footprint(of: area)) ? state : .mixed
    }
}
