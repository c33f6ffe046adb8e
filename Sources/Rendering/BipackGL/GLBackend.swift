import BipackCore
import BipackDrawing
import BipackPlan

/// Stores drawings in textures. It draws RGB alone, and only its output is ever Y′CbCr.
final class GLBackend: Backend {
    /// Retains the picture, so that no other picture can get its address while it is a cache key.
    private struct Upload: Hashable {
        let owner: AnyObject
        let base: UnsafeMutableRawPointer
        let size: PixelSize

        static func == (a: Upload, b: Upload) -> Bool { a.owner === b.owner && a.base == b.base && a.size == b.size }
        func hash(into hasher: inout Hasher) { hasher.combine(base) }
    }

    let context: Context
    let readback: Readback
    /// Pictures and lists that are on the device already, which is how a still is sent only once.
    private let uploads = RenderCache()
    private let lists = RenderCache()

    init() throws {
        context = try Context()
        readback = Readback(context)
    }

    func endFrame() {
        uploads.endFrame()
        lists.endFrame()
        context.textures.trim()
    }

    func forget() {
        uploads.forget()
        lists.forget()
    }

    func list(for key: some Hashable, count: Int, entries: () -> [SIMD4<Float>]) throws -> Texture {
        try lists.value(for: key, pixels: 2 * count) { try context.list(entries()) }
    }

    func surface(of picture: Picture) throws -> TextureSurface {
        let count = picture.format.isPremultiplied ? picture.planes.count : picture.format.colorPlaneCount
        return try TextureSurface(model: picture.format.model, planes: (0..<count).map { try plane($0, of: picture) })
    }

    func plane(_ index: Int, of picture: Picture) throws -> TexturePlane {
        let plane = picture.planes[index]
        let format = picture.format
        let key = Upload(owner: picture.owner, base: plane.base, size: plane.size)
        let texture = try uploads.value(for: key, pixels: plane.size.area / 4) {
            let texture = try context.texture(plane.size, format.bytesPerSample == 1 ? .byte : .word)
            texture.upload(from: plane.base, bytesPerRow: plane.bytesPerRow)
            return texture
        }
        let (zero, span) = format.levels(ofPlane: index)
        let channel = TexturePlane.Channel(weights: [255 / span, 255 * 256 / span, 0, 0], offset: -zero / span)
        return TexturePlane(texture, grid: format.grid(ofPlane: index), channel: channel)
    }

    func surface(of drawing: Drawing<GLBackend>, area: PixelRect) throws -> TextureSurface {
        try TextureSurface(model: .rgb, planes: [warpSource(drawing, area: area)])
    }

    func alpha(of drawing: Drawing<GLBackend>, area: PixelRect) throws -> TexturePlane {
        try warpSource(drawing, area: area).alpha
    }

    func warpSource(_ drawing: Drawing<GLBackend>, area: PixelRect) throws -> TexturePlane {
        try TexturePlane(TermBuilder(area, on: self).texture(of: drawing), grid: .full(at: area))
    }

    func picture(of drawing: Drawing<GLBackend>, size: PixelSize, format: PictureFormat) throws -> Picture {
        let canvas = try TermBuilder(PixelRect(size: size), on: self).texture(of: drawing)
        return try readback.finish(readback.begin(canvas, size: size, format: format))
    }

    func plane(covering polygon: Polygon, size: PixelSize) throws -> TexturePlane {
        // An entry for each row, which says where its crossings are, and then all of those.
        var entries = [SIMD4<Float>](repeating: .zero, count: size.height)
        for row in 0..<size.height {
            let crossings = polygon.crossings(inRow: row)
            entries[row] = [Float(entries.count >> 12), Float(entries.count & 4095), Float(crossings.count), 0]
            entries += crossings.map { [Float($0.x), Float($0.change), 0, 0] }
        }
        return try TexturePlane(
            context.stored(Term("polygon", context.list(entries)), size: size, format: .half), grid: .full)
    }

    func plane(from source: TexturePlane, mapping: Mapping, size: PixelSize, grid: SampleGrid, shapes: [FilterShape]?)
        throws
        -> TexturePlane
    {
        let term = try TermBuilder(PixelRect(size: size), on: self).read(
            source, mapping: mapping, onto: grid, shapes: shapes)
        return try TexturePlane(context.stored(term, size: size, format: source.storedFormat), grid: grid)
    }

    func dilate(_ alpha: TexturePlane, _ dilation: Dilation) throws -> TexturePlane {
        let size = dilation.area.size
        let grid = SampleGrid.full(at: dilation.area)
        let around = PixelRect(size: size).grown(by: dilation.margin)
        let gain = dilation.gain
        let read = try TermBuilder(around, on: self).read(alpha, mapping: dilation.mapping, onto: grid, shapes: nil)
        let remapped = Term("remapped", read, dilation.erodes ? Point(-gain, gain) : Point(gain, 0))
        let runs = try context.stored(
            Term("runs", context.stored(remapped, size: around.size, format: .half)), size: around.size)
        let dilated = Term("dilatedInEllipse", runs, dilation.radii, dilation.margin)
        let result = Term("remapped", dilated, dilation.erodes ? Point(-1, 1) : Point(1, 0))
        return try TexturePlane(context.stored(result, size: size, format: .half), grid: grid)
    }
}
