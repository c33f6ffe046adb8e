import BipackCore
import BipackDrawing
import BipackKernelInterface
import BipackPlan

/// Turns a drawing into terms for one area of pixels. A term's pixel (0, 0) is the area's first.
struct TermBuilder {
    let area: PixelRect
    let backend: GLBackend

    init(_ area: PixelRect, on backend: GLBackend) {
        self.area = area
        self.backend = backend
    }

    var context: Context { backend.context }
    /// From a term's pixel to that pixel's centre in the drawing.
    private var centers: Transform { Transform(move: area.rect.origin + 0.5) }

    func texture(of drawing: Drawing<GLBackend>) throws -> Texture {
        guard case .stack(let layers, let background, _) = drawing else { return try stored(term(for: drawing)) }
        return try stack(layers, on: background)
    }

    func stored(_ term: Term, format: Texture.Format = .fourHalves) throws -> Texture {
        try context.stored(term, size: area.size, format: format)
    }

    func term(for drawing: Drawing<GLBackend>) throws -> Term {
        switch drawing {
        case .solid(let color, _): Term("plain", color.premultiplied)
        case .gradient(let ramp, _): try gradient(ramp)
        case .sample(let surface, let mapping, let target, let shape):
            try sample(surface, mapping: mapping, shapes: (shape ?? target.filter).map { [$0, $0] })
        case .rotated(let plane, let source): Term("warped", plane.texture, plane.places * source * centers)
        case .projected(let plane, let source):
            Term("projected", plane.texture, Projection(plane.places) * source * Projection(centers))
        case .swirl(let inner, let inside, let swirl):
            try fused(
                "swirled", term(for: inner), inside.texture, swirl.circle.inverse * centers,
                inside.places * swirl.storedCircle, swirl.turns)
        case .dots(let pattern, let colors): try dots(pattern, colors: colors)
        case .stack: try Term("fetch", texture(of: drawing))
        case .mix(let first, let second, let amount): try fused("mix", term(for: first), term(for: second), amount)
        case .rectangleMask(let inner, let rectangle, let transform):
            try cut(term(for: inner), by: rectangle, units: transform.inverse)
        case .matte(let inner, let coverage, _, let isInverted, let isPremultiplied):
            try fused("matted", term(for: inner), term(for: coverage), isInverted, isPremultiplied)
        case .distanceKey(let inner, let key):
            try fused(
                "distanceKey", term(for: inner), DistanceKey.redAxis, DistanceKey.blueAxis, key.chroma,
                Point(key.threshold, key.smoothing))
        case .colorDifferenceKey(let keying): try keyed(keying)
        case .withAlpha(let inner, let alpha, let mapping, _, let surroundings):
            try fused(
                "withAlpha", term(for: inner), read(alpha, mapping: mapping),
                surroundings.map(term) ?? Term("plain", SIMD4<Double>.zero),
                Point(Double(Bleed.weight), Double(Bleed.limit)))
        case .showAlpha(let inner): try fused("showAlpha", term(for: inner))
        case .recolored(let inner, let operations): try recolored(term(for: inner), by: operations)
        case .recoloredWithGlow(let inner, let operations): try recoloredWithGlow(term(for: inner), by: operations)
        case .vignette(let inner, let places, let amount):
            try fused("vignetted", term(for: inner), places * centers, amount)
        case .grain(let inner, let noise, let mapping, _, let amount):
            try fused("grained", term(for: inner), read(noise, mapping: mapping), amount)
        case .extended, .subsampled, .rotatedPlanes, .gradedPlanes: preconditionFailure("only RGB is asked for")
        }
    }

    /// A call in the same pass as its operands. If that would need too many textures or uniforms, the largest operands
    /// are drawn into textures first.
    func fused(_ function: String, _ operands: any OperandConvertible...) throws -> Term {
        try fused(function, operands.map(\.operand))
    }

    func fused(_ function: String, _ given: [Operand]) throws -> Term {
        var operands = given
        while true {
            let term = Term(function, operands)
            let lacksTextures = term.cost.textures > Term.limits.textures
            guard lacksTextures || term.cost.vectors > Term.limits.vectors else { return term }
            let costs = operands.map { lacksTextures ? $0.cost.textures : $0.cost.vectors }
            guard let index = costs.firstIndex(of: costs.max() ?? 0), case .term(let largest) = operands[index] else {
                preconditionFailure("\(function) alone is too much for a pass")
            }
            try operands[index] = Term("fetch", stored(largest, format: .fourFloats)).operand
        }
    }

    private func term(for coverage: Drawing<GLBackend>.Coverage) throws -> Term {
        switch coverage {
        case .plane(let plane, let mapping): try read(plane, mapping: mapping)
        case .color(let drawing, let weights): try fused("channel", term(for: drawing), SIMD4(weights, 0), 0.0)
        case .alpha(let drawing): try fused("channel", term(for: drawing), SIMD4<Double>(0, 0, 0, 1), 0.0)
        case .ring(let outer, let inner, let mapping):
            try Term("less", read(outer, mapping: .identity), read(inner, mapping: mapping))
        }
    }

    /// Each layer is a pass of its own, over only the pixels that it touches.
    private func stack(_ layers: [Drawing<GLBackend>.Layer], on background: Color) throws -> Texture {
        let canvas = try stored(Term("plain", background.premultiplied))
        for layer in layers {
            let builder = TermBuilder(layer.area.intersection(area), on: backend)
            guard !builder.area.isEmpty else { continue }
            let place = builder.area.relative(to: area)
            let above = try builder.fused("faded", builder.term(for: layer.drawing), layer.opacity)
            guard layer.blendMode != .normal, layer.blendMode != .plus else {
                try context.draw(above, into: canvas, area: place, blending: layer.blendMode == .plus ? .add : .over)
                continue
            }
            // A pass cannot read what it writes.
            let below = try builder.stored(Term("copied", canvas, place, place.rect.origin))
            let blended = try builder.fused("blend_\(layer.blendMode)", above, Term("fetch", below), layer.limits)
            try context.draw(blended, into: canvas, area: place)
        }
        return canvas
    }

    private func cut(_ picture: Term, by rectangle: RectangleMask, units: Transform) throws -> Term {
        let (near, far, radii) = rectangle.edges(units: units)
        return try fused(
            "rectangleMask", picture, near * centers, far * centers, radii, rectangle.keeps == .outside,
            rectangle.keeps == .corners)
    }

    private func gradient(_ ramp: GradientRamp) throws -> Term {
        let entries = ramp.changes.flatMap {
            [SIMD4($0.gain, $0.offset, 0, 0), $0.to.premultiplied - $0.from.premultiplied]
        }
        let list = try backend.list(for: entries, count: entries.count + 1) {
            (entries + [.zero]).map(SIMD4<Float>.init)
        }
        return Term(
            "gradient", ramp.places * centers, ramp.isRadial, ramp.first.premultiplied, list, ramp.changes.count)
    }

    private func dots(_ pattern: DotGrid, colors: TexturePlane) throws -> Term {
        let cells = pattern.cells(near: area).grown(by: 1)
        // Counted from the first cell, where floats are finest.
        let first = Transform(move: cells.rect.origin)
        let list = try backend.list(for: cells, count: cells.size.area) {
            DotGrid.dots(in: cells).map {
                SIMD4<Float>(SIMD4(lowHalf: $0.center - cells.rect.origin, highHalf: [$0.height, 0]))
            }
        }
        return Term(
            "dotted", list, PixelRect(size: cells.size), (pattern.grid * first).inverse * centers, pattern.grid.scale,
            pattern.reach, pattern.radii, colors.texture, colors.places * pattern.storedGrid * first)
    }
}

extension Color {
    fileprivate var premultiplied: SIMD4<Double> { SIMD4(alpha * rgb, alpha) }
}
