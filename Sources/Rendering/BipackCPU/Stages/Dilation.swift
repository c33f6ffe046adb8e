import BipackCore
import BipackDrawing
import BipackKernelInterface

extension CPUBackend {
    func dilate(_ alpha: StoredPlane, _ dilation: Dilation) -> StoredPlane {
        let size = dilation.area.size
        let grid = SampleGrid.full(at: dilation.area)
        let margin = dilation.margin
        let gain = Float(dilation.gain)
        let erodes = dilation.erodes
        let ellipse = Ellipse(radii: dilation.radii)
        let sampler = PlaneSampler(
            alpha, mapping: dilation.mapping, onto: grid, area: PixelRect(size: size).grown(by: margin))
        let extent = { erodes ? sampler.extent(in: $0, erodedBy: margin) : sampler.extent(in: $0, dilatedBy: margin) }
        return sparsePlane(size, grid: grid, extent: extent) { area, scratch in
            let values = sampler.read(area.grown(by: margin), on: scratch)
            scratch.kernels.remap(values, gain: erodes ? -gain : gain, offset: erodes ? gain : 0)
            let result = scratch.dilate(values, by: ellipse, margin: margin)
            scratch.kernels.remap(result, gain: erodes ? -1 : 1, offset: erodes ? 1 : 0)
            return result
        }
    }
}

extension PlaneSampler {
    fileprivate func extent(in area: PixelRect, dilatedBy margin: Int) -> Extent? {
        guard let around = extent(in: area.grown(by: margin)) else { return nil }
        return Extent(shown: around.shown.grown(by: margin).intersection(area), solid: extent(in: area)?.solid ?? 0..<0)
    }

    fileprivate func extent(in area: PixelRect, erodedBy margin: Int) -> Extent? {
        guard let own = extent(in: area) else { return nil }
        let solid = extent(in: area.grown(by: margin))?.solid ?? 0..<0
        return Extent(shown: own.shown, solid: Range(from: solid.lowerBound + margin, to: solid.upperBound - margin))
    }
}

/// The samples within an ellipse.
private struct Ellipse {
    /// For each column from the middle one outwards, the whole samples above and below the middle.
    let halfHeights: [Int]
    /// The parts of samples that the edge reaches beyond those: sideways where it is steep, up and down where flat.
    let rim: [Probe]

    init(radii: Size) {
        /// How far it reaches along one axis, at some distance along the other.
        func reach(_ axis: Int, at other: Int) -> Double {
            let share = other == 0 ? 0 : Double(other) / radii[1 - axis]
            return radii[axis] * max(0, 1 - share * share).squareRoot()
        }
        func probes(_ axis: Int, at other: Int) -> [Probe] {
            let whole = Int(reach(axis, at: other))
            let part = Float(reach(axis, at: other) - Double(whole))
            let place = { (along: Int) in axis == 0 ? (x: along, y: other) : (x: other, y: along) }
            guard part > 0 || other != 0 else { return [] }
            return [-1, 1].map { Probe(near: place($0 * whole), far: place($0 * (whole + 1)), share: part) }
        }
        let halfWidths = (0...Int(radii.y)).map { Int(reach(0, at: $0)) }
        halfHeights = (0...Int(radii.x)).map { column in halfWidths.lastIndex { $0 >= column } ?? 0 }
        rim = [0, 1].flatMap { axis in
            let steep = Int(radii[1 - axis] * 0.75)
            return (-steep...steep).flatMap { probes(axis, at: $0) }
        }
    }
}

extension Scratch {
    /// The highest value within an ellipse around each sample, with the ellipse's edge interpolated.
    ///
    /// - Parameter source: The area with `margin` more samples on every side.
    fileprivate func dilate(_ source: Block<Float>, by ellipse: Ellipse, margin: Int) -> Block<Float> {
        let area = PixelRect(size: source.size).grown(by: -margin)
        guard !ellipse.rim.isEmpty else { return highest(in: source, around: area, halfHeights: ellipse.halfHeights) }
        // The rim reaches less than a sample further, so it finds no more than a neighbour has. Mostly that is nothing.
        let wider = highest(in: source, around: area.grown(by: 1), halfHeights: ellipse.halfHeights)
        let result = block(area.size)
        kernels.raise(wider, to: source.part(area), probes: ellipse.rim, count: ellipse.rim.count, into: result)
        return result
    }

    /// The highest of the whole samples around each of an area's.
    private func highest(in source: Block<Float>, around area: PixelRect, halfHeights: [Int]) -> Block<Float> {
        let reach = halfHeights.count - 1
        let size = area.size
        let rows = {
            source.part(x: area.x - reach, y: area.y + $0, width: size.width + 2 * reach, height: size.height)
        }
        let result = copy(source.part(area))
        let down = copy(rows(0))
        let columns = { down.part(x: reach + $0, y: 0, width: size.width, height: size.height) }

        // From the outermost columns inwards, each column is taller, so one running maximum serves them all.
        var height = 0
        for x in halfHeights.indices.reversed() {
            while height < halfHeights[x] {
                height += 1
                kernels.raise(down, to: rows(-height), rows(height))
            }
            kernels.raise(result, to: columns(-x), columns(x))
        }
        return result
    }
}
