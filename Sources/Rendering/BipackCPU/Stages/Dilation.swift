import BipackCore
import BipackDrawing
import BipackKernelInterface

extension CPUBackend {
    func dilate(_ alpha: StoredPlane, of surface: Surface, _ dilation: Dilation) -> StoredPlane {
        let size = dilation.area.size
        let grid = SampleGrid.full(at: dilation.area)
        let margin = dilation.margin
        let gain = Float(dilation.gain)
        let erodes = dilation.erodes
        let sampler = PlaneSampler(
            alpha, mapping: dilation.mapping, onto: grid, area: PixelRect(size: size).grown(by: margin))
        return plane(size, grid: grid) { area, scratch in
            let around = area.grown(by: margin)
            let state = surface.occupancy?.state(of: sampler.footprint(of: around)) ?? .mixed
            guard state == .mixed else { return scratch.block(area.size, filledWith: state == .clear ? 0 : 1) }
            let values = sampler.read(around, on: scratch)
            scratch.kernels.remap(values, gain: erodes ? -gain : gain, offset: erodes ? gain : 0)
            let result = scratch.dilate(values, by: dilation.radii, margin: margin)
            scratch.kernels.remap(result, gain: erodes ? -1 : 1, offset: erodes ? 1 : 0)
            return result
        }
    }
}

extension Scratch {
    /// The highest value within an ellipse around each sample, with the ellipse's edge interpolated.
    ///
    /// - Parameter source: The area with `margin` more samples on every side.
    fileprivate func dilate(_ source: Block<Float>, by radii: Size, margin: Int) -> Block<Float> {
        let size = PixelSize(source.width - 2 * margin, source.height - 2 * margin)
        func shifted(_ x: Int, _ y: Int) -> Block<Float> {
            source.part(x: margin + x, y: margin + y, width: size.width, height: size.height)
        }
        /// How far the ellipse reaches along one axis, at some distance along the other.
        func reach(_ axis: Int, at other: Int) -> (whole: Int, part: Float) {
            let share = other == 0 ? 0 : Double(other) / radii[1 - axis]
            let reach = radii[axis] * max(0, 1 - share * share).squareRoot()
            return (Int(reach), Float(reach - reach.rounded(.down)))
        }
        let result = copy(shifted(0, 0))

        // From the ellipse's top and bottom rows inwards, each row is wider, so one running maximum serves them all.
        let across = copy(source.part(x: margin, y: 0, width: size.width, height: source.height))
        var width = 0
        for y in (0...Int(radii.y)).reversed() {
            while width < reach(0, at: y).whole {
                width += 1
                for x in [margin - width, margin + width] {
                    let columns = source.part(x: x, y: 0, width: size.width, height: source.height)
                    kernels.raise(across, toward: columns, columns, share: 0)
                }
            }
            for top in [margin - y, margin + y] {
                let rows = across.part(x: 0, y: top, width: size.width, height: size.height)
                kernels.raise(result, toward: rows, rows, share: 0)
            }
        }
        // The part of a sample that the edge reaches beyond that: sideways where it is steep, up and down where flat.
        for axis in 0..<2 {
            let steep = Int(radii[1 - axis] * 0.75)
            for other in -steep...steep {
                let (whole, part) = reach(axis, at: other)
                let at = { (along: Int) in axis == 0 ? shifted(along, other) : shifted(other, along) }
                kernels.raise(result, toward: at(whole), at(whole + 1), share: part)
                kernels.raise(result, toward: at(-whole), at(-whole - 1), share: part)
            }
        }
        return result
    }
}
