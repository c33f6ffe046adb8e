import BipackCore
import BipackPlan

/// The steps that hand a whole picture to a user's own code.
extension DrawingBuilder {
    func customEffect(_ input: Input, by call: CustomCall, at target: Target) throws -> Drawing<B> {
        let own = whole(input.bounds, shownAt: target)
        var call = call
        call.size = input.bounds.size
        let result = try runEffect(backend.picture(of: input.make(own), size: own.area.size), call)
        return try backend.drawing(of: result, conversion: nil, at: target.inside(input.bounds, size: result.size.size))
    }

    func shaded(_ input: Input, by call: ShaderCall, at target: Target) throws -> Drawing<B> {
        let own = whole(input.bounds, shownAt: target)
        var call = call
        call.size = input.bounds.size
        let pictures = try [input.make(own)] + (call.next.map { try [drawing(of: $0, at: own)] } ?? [])
        let textures = try call.pictures.map(picture).map { picture in
            let place = Target(area: PixelRect(size: picture.size), layout: .rgb)
            return try (backend.drawing(of: picture, conversion: picture.format.conversion, at: place), picture.size)
        }
        let result = try backend.surface(shading: pictures.map { ($0, own.area.size) } + textures, by: call)
        return .sample(result, mapping: target.inside(input.bounds, size: own.area.size.size).mapping, at: target)
    }

    /// Pixels from (0, 0) that cover a picture exactly, about as fine as those that it will show on.
    private func whole(_ bounds: Rect, shownAt target: Target) -> Target {
        let wanted = pointwiseMin(pointwiseMax(target.scale, -target.scale) * bounds.size, [16_384, 16_384])
        let size = PixelSize(
            covering: wanted * min(1, (Double(pixelBudget) / max(1, wanted.x * wanted.y)).squareRoot()))
        let scale = size.size / bounds.size
        return Target(scale: scale, offset: -bounds.origin * scale, area: PixelRect(size: size), layout: .rgb)
    }
}
