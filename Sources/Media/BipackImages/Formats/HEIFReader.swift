import BipackCore
import BipackKernels
import CImages

/// HEIC and AVIF photos. Phones store them as a grid of tiles, which libheif joins, turns and crops.
final class HEIFReader: ImageReader {
    private final class Context {
        let raw = heif_context_alloc()
        var photo: OpaquePointer?

        deinit {
            photo.map(heif_image_handle_release)
            heif_context_free(raw)
        }
    }

    /// Loads the decoders, where they are plug-ins.
    private static let start: Void = { _ = heif_init(nil) }()

    let facts: PictureFacts
    private let file: ImageFile
    private let context = Context()

    init(_ file: ImageFile) throws {
        Self.start
        self.file = file
        try file.check(
            heif_context_read_from_memory_without_copy(context.raw, file.bytes.baseAddress, file.bytes.count, nil))
        try file.check(heif_context_get_primary_image_handle(context.raw, &context.photo))
        let photo = context.photo
        let size = PixelSize(Int(heif_image_handle_get_width(photo)), Int(heif_image_handle_get_height(photo)))
        var format = PictureFormat(
            model: .rgb, bitDepth: Int(heif_image_handle_get_luma_bits_per_pixel(photo)).clamped(to: 8...16),
            hasAlpha: heif_image_handle_has_alpha_channel(photo) != 0)
        format.isPremultiplied = format.hasAlpha && heif_image_handle_is_premultiplied_alpha(photo) != 0
        Self.readColor(of: photo, in: file, into: &format)
        facts = PictureFacts(imageOf: try file.checked(size), format: format)
    }

    func picture(at number: Int) throws -> Picture {
        var format = facts.format
        let layout =
            switch (format.bytesPerSample, format.hasAlpha) {
            case (1, false): heif_chroma_interleaved_RGB
            case (1, true): heif_chroma_interleaved_RGBA
            case (_, false): heif_chroma_interleaved_RRGGBB_LE
            case (_, true): heif_chroma_interleaved_RRGGBBAA_LE
            }
        var image: OpaquePointer?
        defer { image.map(heif_image_release) }
        try file.check(heif_decode_image(context.photo, &image, heif_colorspace_RGB, layout, nil))

        var bytesPerRow: Int32 = 0
        let channel = heif_channel_interleaved
        let size = PixelSize(Int(heif_image_get_width(image, channel)), Int(heif_image_get_height(image, channel)))
        format.bitDepth = Int(heif_image_get_bits_per_pixel_range(image, channel)).clamped(to: 8...16)
        guard let pixels = heif_image_get_plane_readonly(image, channel, &bytesPerRow),
            bytesPerRow >= size.width * format.planeCount * format.bytesPerSample
        else { throw file.damage() }
        return Picture(
            interleaved: pixels, size: try file.checked(size), bytesPerRow: Int(bytesPerRow),
            order: Array(0..<format.planeCount), format: format, pool: file.pool)
    }

    private static func readColor(of photo: OpaquePointer?, in file: ImageFile, into format: inout PictureFormat) {
        var profile = [UInt8](repeating: 0, count: heif_image_handle_get_raw_color_profile_size(photo))
        if !profile.isEmpty, heif_image_handle_get_raw_color_profile(photo, &profile).code == heif_error_Ok {
            format.profile = ColorProfile.conversion(from: profile, of: file.path, warnings: file.warnings)
            return
        }
        var tags: UnsafeMutablePointer<heif_color_profile_nclx>?
        guard heif_image_handle_get_nclx_color_profile(photo, &tags).code == heif_error_Ok, let tags else { return }
        defer { heif_nclx_color_profile_free(tags) }
        let primaries = tags.pointee.color_primaries
        let transfer = tags.pointee.transfer_characteristics
        format.space = ColorSpace(primaries: Int(primaries.rawValue), transfer: Int(transfer.rawValue))
    }
}

extension ImageFile {
    fileprivate func check(_ outcome: heif_error) throws {
        guard outcome.code != heif_error_Ok else { return }
        let reason = outcome.message.map { String(cString: $0).trimmed.lowercased() }
        guard outcome.code == heif_error_Unsupported_feature || outcome.code == heif_error_Plugin_loading_error else {
            throw damage(reason)
        }
        throw Problem.failed(
            path, "this build of libheif cannot decode it: \(reason ?? "no decoder")",
            advice: "install its decoders, such as libheif-plugin-libde265")
    }
}
