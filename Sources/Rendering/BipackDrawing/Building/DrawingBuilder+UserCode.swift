import BipackCore
import BipackPlan

/// The steps that hand a whole picture to a user's own code.
extension DrawingBuilder {
    func customEffect(_ input: Input, by call: CustomCall, at target: Target) throws -> Drawing<B> {
        let own = whole(input.bounds, shownAt: target)
        var call = call
        call.size = input.bounds.size
        let given = try backend.picture(of: input.make(own).applying(toSDR), size: own.area.size, format: .rgba)
        let result = try runEffect(given, call)
        return try backend.drawing(
            of: result, conversion: fromSDR, at: target.inside(input.bounds, size: result.size.size))
    }

    func shaded(_ input: Input, by call: ShaderCall, at target: Target) throws -> Drawing<B> {
        let own = whole(input.bounds, shownAt: target)
        var call = call
        call.size = input.bounds.size
        call.peak = Double.pow(space.transfer.peak, 1 / ColorSpace.Transfer.sdrGamma)
        call.isDeep = isDeep
        let (toShader, fromShader) = shaderConversions(peak: call.peak)
        let pictures = try [input.make(own)] + (call.next.map { try [drawing(of: $0, at: own)] } ?? [])
        let textures = try call.pictures.map(picture).map(texture)
        let result = try backend.surface(
            shading: pictures.map { ($0.applying(toShader), own.area.size) } + textures, by: call)
        let mapping = target.inside(input.bounds, size: own.area.size.size).mapping
        return Drawing<B>.sample(result, mapping: mapping, at: target).applying(fromShader)
    }

    /// A shader sees SDR's transfer with the working space's primaries, so that no value is below 0 and none is lost.
    private func shaderConversions(peak: Double) -> (to: [ColorOperation], from: [ColorOperation]) {
        guard space.isHDR else { return ([], []) }
        var seen = space
        seen.transfer = .sdr
        return (space.conversion(to: seen) + [.gain(1 / peak)], [.gain(peak)] + seen.conversion(to: space))
    }

    private func texture(_ picture: Picture) throws -> (Drawing<B>, PixelSize) {
        let place = Target(area: PixelRect(size: picture.size), layout: .rgb)
        let conversion = picture.format.conversion(to: .bt709)
        return try (backend.drawing(of: picture, conversion: conversion, at: place), picture.size)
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
