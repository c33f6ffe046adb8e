import BipackCore
import BipackDrawing
import BipackKernelInterface
import BipackPlan

extension CPUBackend: Backend {
    func surface(of picture: Picture) -> Surface { Surface(picture) }
    func plane(_ index: Int, of picture: Picture) -> StoredPlane { StoredPlane(index, of: picture) }

    func surface(of drawing: Drawing<CPUBackend>, area: PixelRect) -> Surface {
        surface(of: stage(for: drawing), area: area)
    }

    func alpha(of drawing: Drawing<CPUBackend>, area: PixelRect) -> StoredPlane {
        alpha(of: stage(for: drawing), area: area)
    }

    func warpSource(_ drawing: Drawing<CPUBackend>, area: PixelRect) -> PackedSurface {
        packed(stage(for: drawing), area: area)
    }

    func picture(of drawing: Drawing<CPUBackend>, size: PixelSize, format: PictureFormat) -> Picture {
        picture(of: stage(for: drawing), size: size, format: format)
    }

    func surface(shading inputs: [(drawing: Drawing<CPUBackend>, size: PixelSize)], by call: ShaderCall) throws
        -> Surface
    {
        let format = PictureFormat(model: .rgb, bitDepth: call.isDeep ? 16 : 8, hasAlpha: true)
        return try Surface(runShader(inputs.map { picture(of: $0.drawing, size: $0.size, format: format) }, call))
    }

    func plane(from source: StoredPlane, mapping: Mapping, size: PixelSize, grid: SampleGrid, shapes: [FilterShape]?)
        -> StoredPlane
    {
        let sampler = PlaneSampler(source, mapping: mapping, onto: grid, area: PixelRect(size: size), shapes: shapes)
        guard source.occupancy != nil else { return plane(size, grid: grid, values: sampler.read) }
        return sparsePlane(size, grid: grid, extent: sampler.extent, values: sampler.read)
    }

    func plane(covering polygon: Polygon, size: PixelSize) -> StoredPlane {
        let rows = (0..<size.height).map(polygon.crossings)
        let unknown = { (area: PixelRect) -> Extent? in Extent(area) }
        return sparsePlane(size, grid: .full, extent: unknown) { area, scratch in
            let result = scratch.block(area.size)
            for row in 0..<result.height {
                Self.cover(result[row], columns: area.columns, by: rows[area.y + row])
            }
            return result
        }
    }

    private static func cover(
        _ row: UnsafeMutablePointer<Float>, columns: Range<Int>, by crossings: [(x: Double, change: Double)]
    ) {
        // Each entry is the change of coverage from the pixel before.
        var changes = [Double](repeating: 0, count: columns.count + 2)
        for (x, change) in crossings {
            let place = (x - Double(columns.lowerBound)).clamped(to: 0...Double(columns.count))
            let part = place - place.rounded(.down)
            changes[Int(place)] += change * (1 - part)
            changes[Int(place) + 1] += change * part
        }
        var inside = 0.0
        for column in 0..<columns.count {
            inside += changes[column]
            row[column] = Float(inside)
        }
    }
}

extension CPUBackend {
    func stage(for drawing: Drawing<CPUBackend>) -> any Stage {
        switch drawing {
        case .solid(let color, let layout): SolidStage(color, layout: layout)
        case .gradient(let ramp, let layout): GradientStage(ramp, layout: layout)
        case .sample(let surface, let mapping, let target, let shape):
            SampleStage(surface, mapping: mapping, at: target, shape: shape)
        case .rotated(let surface, let source): RotateStage(surface, source: source)
        case .projected(let surface, let source): ProjectStage(surface, source: source)
        case .swirl(let inner, let inside, let swirl): SwirlStage(stage(for: inner), inside: inside, swirl)
        case .dots(let pattern, let colors): DotsStage(pattern, colors: colors)
        case .stack(let layers, let background, let layout):
            StackStage(layers.map(layer), background: background, layout: layout)
        case .mix(let first, let second, let amount):
            MixStage(stage(for: first), with: stage(for: second), amount: amount)
        case .rectangleMask(let inner, let rectangle, let transform):
            RectangleMaskStage(stage(for: inner), by: rectangle, transform: transform)
        case .matte(let inner, let coverage, let target, let isInverted, let isPremultiplied):
            MatteStage(
                stage(for: inner), matte: source(of: coverage, at: target), isInverted: isInverted,
                isPremultiplied: isPremultiplied)
        case .distanceKey(let inner, let key): DistanceKeyStage(stage(for: inner), key: key)
        case .colorDifferenceKey(let keying): keyed(keying)
        case .withAlpha(let inner, let alpha, let mapping, let target, let surroundings):
            NewAlphaStage(
                stage(for: inner), alpha: PlaneSampler(alpha, mapping: mapping, onto: .full, area: target.area),
                surroundings: surroundings.map(stage))
        case .showAlpha(let inner): ShowAlphaStage(stage(for: inner))
        case .recolored(let inner, let operations): RecolorStage(stage(for: inner), by: operations)
        case .recoloredWithGlow(let inner, let operations):
            RecolorStage(stage(for: inner), by: operations, keepsGlow: true)
        case .vignette(let inner, let places, let amount):
            VignetteStage(stage(for: inner), places: places, amount: amount)
        case .grain(let inner, let noise, let mapping, let target, let amount):
            GrainStage(
                stage(for: inner), noise: PlaneSampler(noise, mapping: mapping, onto: .full, area: target.area),
                amount: amount)
        case .extended(let inner, let bounds): ExtendStage(stage(for: inner), beyond: bounds)
        case .subsampled(let inner, let matrix): SubsampleStage(stage(for: inner), matrix: matrix)
        case .rotatedPlanes(let surface, let source, let layout):
            RotatePlanesStage(surface, source: source, layout: layout)
        case .gradedPlanes(let surface, let mapping, let target, let table, let amount):
            GradePlanesStage(
                surface, mapping: mapping, at: target, cubes: cubes(of: table, for: target.layout), amount: amount)
        }
    }

    func layer(_ layer: Drawing<CPUBackend>.Layer) -> StackStage.Layer {
        StackStage.Layer(
            stage: stage(for: layer.drawing), area: layer.area, corners: layer.corners, opacity: Float(layer.opacity),
            blendMode: layer.blendMode, limits: ValueLimits(layer.limits))
    }

    private func source(of coverage: Drawing<CPUBackend>.Coverage, at target: Target) -> MatteStage.Source {
        let sampler = { PlaneSampler($0, mapping: $1, onto: .full, area: target.area.withColumnAtLeft) }
        return switch coverage {
        case .plane(let plane, let mapping): .plane(sampler(plane, mapping))
        case .color(let drawing, let weights): .color(of: stage(for: drawing), Weights(weights))
        case .alpha(let drawing): .alpha(of: stage(for: drawing))
        case .ring(let outer, let inner, let mapping):
            .ring(outer: sampler(outer, .identity), inner: sampler(inner, mapping))
        }
    }
}
