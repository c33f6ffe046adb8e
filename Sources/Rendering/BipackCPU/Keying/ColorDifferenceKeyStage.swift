import BipackCore
import BipackDrawing
import BipackKernelInterface

/// The difference key of an RGB stage, guided by `KeyMaps`. Only the runs of columns along the subject's edge need the
/// full key: bare screen is not read at all, and the inside of the subject is only despilled.
final class ColorDifferenceKeyStage: Stage {
    private static let margin = Drawing<CPUBackend>.Keying.margin

    let layout = PlaneLayout.rgb
    private let picture: any Stage
    private let plate: (any Stage)?
    private let parameters: ColorDifferenceKeyParameters
    /// Clear in bare screen, opaque inside the subject, and mixed along its edge.
    private let kinds: Occupancy
    /// The same, but opaque in all the core. Later stages need less work there.
    private let alphas: Occupancy
    private let screen: [PlaneSampler]
    private let subject: [PlaneSampler]
    private let presence: PlaneSampler
    private let core: PlaneSampler
    private let interior: PlaneSampler
    private let slopes: [PlaneSampler]
    private let shadows: PlaneSampler?

    /// - Parameter sampler: Reads one number of each cell at this stage's pixels.
    init(
        _ picture: any Stage, plate: (any Stage)?, parameters: ColorDifferenceKeyParameters, maps: KeyMaps,
        sampler: (CellGrid) -> PlaneSampler
    ) {
        self.picture = picture
        self.plate = plate
        self.parameters = parameters
        let shown = maps.shadows.map { shadows in CellGrid(size: shadows.size) { shadows[$0] + maps.presence[$0] } }
        func occupancy(opaqueIn inside: CellGrid) -> Occupancy {
            Occupancy(size: inside.size) { [core = maps.core, shown = shown ?? maps.presence] in
                inside[$0] == 1 ? .opaque : core[$0] == 0 && shown[$0] == 0 ? .clear : .mixed
            }
        }
        kinds = occupancy(opaqueIn: maps.interior)
        alphas = occupancy(opaqueIn: maps.core)
        screen = maps.screen.planes.map(sampler)
        subject = maps.subject.planes.map(sampler)
        interior = sampler(maps.interior)
        slopes = maps.slopes.map(sampler)
        shadows = maps.shadows.map(sampler)
        presence = sampler(maps.presence)
        core = sampler(maps.core)
    }

    func extent(in area: PixelRect) -> Extent? {
        guard let kept = presence.extent(in: area, from: PlaneOccupancy(alphas)) else { return nil }
        return picture.extent(in: area)?.intersection(kept)
    }

    func tile(_ area: PixelRect, on scratch: Scratch) -> Tile? {
        let stretches = stretches(of: area)
        guard let first = stretches.first(where: { $0.kind != .clear }),
            let last = stretches.last(where: { $0.kind != .clear })
        else { return nil }
        let hasEdge = stretches.contains { $0.kind == .mixed }
        let read = PixelRect(columns: first.area.x..<last.area.columns.upperBound, rows: area.rows).grown(
            by: hasEdge ? Self.margin : 0)
        guard let source = picture.tile(read, on: scratch) else { return nil }
        source.unpremultiply(on: scratch)

        let color = ColorBlocks(scratch.block(area.size), scratch.block(area.size), scratch.block(area.size))
        let alpha = scratch.block(area.size)
        var result = Tile(layout: .rgb, color: color, alpha: Tile.Alpha(full: alpha, chroma: alpha))
        for (stretch, kind) in stretches {
            var part = result.part(stretch.relative(to: area))
            guard kind != .clear else {
                part.forEachPlane { plane, _ in scratch.kernels.fill(plane, with: 0) }
                continue
            }
            let original = source.part(stretch.relative(to: read))
            let kept = alpha.part(stretch.relative(to: area))
            if kind == .opaque {
                scratch.kernels.despill(original.color, parameters, into: part.color)
                scratch.kernels.fill(kept, with: 1)
            } else {
                let around = source.part(stretch.grown(by: Self.margin).relative(to: read)).color
                keyEdge(original.color, around: around, at: stretch, into: part.color, alpha: kept, on: scratch)
            }
            if let earlier = original.alpha {
                part.multiplyColor(by: earlier, on: scratch)
                part.multiplyAlpha(by: earlier, on: scratch)
            }
        }
        if source.alpha == nil, stretches.allSatisfy({ $0.kind == .opaque }) {
            result.alpha = nil
        }
        return result
    }

    private func keyEdge(
        _ color: ColorBlocks, around: ColorBlocks, at area: PixelRect, into result: ColorBlocks, alpha: Block<Float>,
        on scratch: Scratch
    ) {
        let mark = scratch.mark
        defer { scratch.mark = mark }
        let luma = scratch.block(around.first.size)
        let detail = scratch.block(area.size)
        let fineDetail = scratch.block(area.size)
        let row = scratch.block(PixelSize(luma.width, 1))
        scratch.kernels.weightedSum(around, by: Weights(YCbCrMatrix.bt709.lumaWeights), into: luma)
        scratch.kernels.detail(luma, scratch: row, into: detail)
        let inner = luma.part(PixelRect(size: luma.size).grown(by: 1 - Self.margin))
        scratch.kernels.fineDetail(inner, scratch: row, into: fineDetail)
        let guides = KeyGuides(
            screen: screenColors(in: area, on: scratch), subject: read(subject, in: area, on: scratch),
            presence: presence.read(area, on: scratch), core: core.read(area, on: scratch),
            interior: interior.read(area, on: scratch), redSlope: slopes[0].read(area, on: scratch),
            blueSlope: slopes[1].read(area, on: scratch), detail: detail, fineDetail: fineDetail)
        scratch.kernels.colorDifferenceKey(color, guides, parameters, into: result, alpha: alpha)
        if let shadow = shadows?.read(area, on: scratch) {
            scratch.kernels.composite(alpha, alpha: alpha, over: shadow)
            scratch.kernels.copy(shadow, into: alpha)
        }
    }

    private func screenColors(in area: PixelRect, on scratch: Scratch) -> ColorBlocks {
        let colors = read(screen, in: area, on: scratch)
        if let empty = plate?.tile(area, on: scratch)?.color {
            scratch.kernels.mix(colors.first, kept: 1, with: empty.first, added: 1)
            scratch.kernels.mix(colors.second, kept: 1, with: empty.second, added: 1)
            scratch.kernels.mix(colors.third, kept: 1, with: empty.third, added: 1)
        }
        return colors
    }

    private func read(_ maps: [PlaneSampler], in area: PixelRect, on scratch: Scratch) -> ColorBlocks {
        ColorBlocks(maps[0].read(area, on: scratch), maps[1].read(area, on: scratch), maps[2].read(area, on: scratch))
    }

    /// The area from left to right, in the longest stretches of one kind.
    private func stretches(of area: PixelRect) -> [(area: PixelRect, kind: Occupancy.State)] {
        let cells = presence.footprint(of: area)
        let whole = kinds.state(of: cells)
        guard whole == .mixed else { return [(area, whole)] }
        var stretches: [(area: PixelRect, kind: Occupancy.State)] = []
        var left = area.x
        while left < area.columns.upperBound {
            // The extra column for chroma subsampling joins the first run, so that the last is not a single column.
            let right = min(
                left + Extent.step + (left == area.x ? area.columns.count & 1 : 0), area.columns.upperBound)
            let stretch = PixelRect(columns: left..<right, rows: area.rows)
            let kind = kinds.state(of: presence.footprint(of: stretch))
            if let last = stretches.last, last.kind == kind {
                stretches[stretches.count - 1].area.columns = last.area.x..<right
            } else {
                stretches.append((stretch, kind))
            }
            left = right
        }
        return stretches
    }
}
