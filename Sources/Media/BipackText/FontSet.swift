import BipackCore
import CDrawing

/// The system's fonts, and the font files of the user's that one text names.
final class FontSet {
    /// What a `font` of a project stands for. A file has a style of its own.
    private struct Face {
        let family: String
        var weight = TextBlock.regularWeight
        var isItalic = false
    }

    private static let genericFamilies: Set = [
        "sans-serif", "sans", "serif", "monospace", "mono", "cursive", "fantasy", "system-ui", "emoji",
    ]

    private let map: UnsafeMutablePointer<PangoFontMap> = pango_cairo_font_map_new()
    private var faces: [TextBlock.Font: Face] = [:]

    init(files: [String]) throws {
        guard !files.isEmpty else { return }
        // Pango does this on a thread of its own, and newer releases of Fontconfig complain if we come first.
        FcInit()
        let config = FcInitLoadConfigAndFonts()
        defer { FcConfigDestroy(config) }
        for (index, path) in files.enumerated() {
            // With its real name, an installed font could be chosen in its place.
            let family = "Bipack Font File \(index)"
            faces[.file(path)] = try Self.face(ofFile: path, named: family)
            Self.add(path, named: family, to: config)
        }
        bipack_font_map_use(map, config)
    }

    deinit { g_object_unref(map) }

    /// Warns, the first time, of a family that is not installed.
    func check(_ font: TextBlock.Font, warnings: Warnings) throws {
        guard faces[font] == nil, case .family(let family) = font else { return }
        let found = try installedFamily(for: font)
        faces[font] = Face(family: family)
        let asked = family.split(separator: ",").map { $0.trimmed.lowercased() }
        let key = { (name: String) in name.lowercased().filter { $0 != " " } }
        guard !asked.contains(where: { Self.genericFamilies.contains($0) || key($0) == key(found) }) else { return }
        warnings.add(
            nil, "the font \"\(family)\" is not installed, and \(found) is used in its place", code: .missingFont)
    }

    /// Calls `body` with the description of a font at a size in pixels. A style that is nil is the font's own.
    func withDescription<Result>(
        of font: TextBlock.Font, size: Double, weight: Int? = nil, isItalic: Bool = false,
        _ body: (OpaquePointer?) -> Result
    ) -> Result {
        let face = if case .family(let name) = font { Face(family: name) } else { faces[font] ?? Face(family: "") }
        let description = pango_font_description_new()
        defer { pango_font_description_free(description) }
        pango_font_description_set_family(description, face.family)
        pango_font_description_set_absolute_size(description, max(1, size * Double(PANGO_SCALE)))
        pango_font_description_set_weight(
            description, PangoWeight(UInt32((weight ?? face.weight).clamped(to: 100...1000))))
        pango_font_description_set_style(
            description, isItalic || face.isItalic ? PANGO_STYLE_ITALIC : PANGO_STYLE_NORMAL)
        return body(description)
    }

    /// With no hinting and no rounding, so that text is laid out the same at every size and on every machine. The
    /// caller owns it.
    func makeContext() -> OpaquePointer {
        let context: OpaquePointer = pango_font_map_create_context(map)
        let options = cairo_font_options_create()
        defer { cairo_font_options_destroy(options) }
        cairo_font_options_set_antialias(options, CAIRO_ANTIALIAS_GRAY)
        cairo_font_options_set_hint_style(options, CAIRO_HINT_STYLE_NONE)
        cairo_font_options_set_hint_metrics(options, CAIRO_HINT_METRICS_OFF)
        pango_cairo_context_set_font_options(context, options)
        pango_context_set_round_glyph_positions(context, 0)
        pango_context_set_language(context, pango_language_from_string("en"))
        return context
    }

    private static func face(ofFile path: String, named family: String) throws -> Face {
        _ = try InputFile(path)
        var count: Int32 = 0
        guard let pattern = FcFreeTypeQuery(path, 0, nil, &count) else { throw Problem.invalid(path, "is not a font") }
        defer { FcPatternDestroy(pattern) }
        let described = pango_fc_font_description_from_pattern(pattern, 0)
        defer { pango_font_description_free(described) }
        return Face(
            family: family, weight: Int(pango_font_description_get_weight(described).rawValue),
            isItalic: pango_font_description_get_style(described) != PANGO_STYLE_NORMAL)
    }

    private static func add(_ path: String, named family: String, to config: OpaquePointer?) {
        let first = FcConfigGetFonts(config, FcSetApplication)?.pointee.nfont ?? 0
        FcConfigAppFontAddFile(config, path)
        guard let added = FcConfigGetFonts(config, FcSetApplication)?.pointee else { return }
        for face in Int(first)..<Int(added.nfont) {
            FcPatternDel(added.fonts[face], "family")
            FcPatternAddString(added.fonts[face], "family", family)
        }
    }

    private func installedFamily(for font: TextBlock.Font) throws -> String {
        let context = makeContext()
        defer { g_object_unref(UnsafeMutableRawPointer(context)) }
        guard let loaded = withDescription(of: font, size: 16, { pango_context_load_font(context, $0) }) else {
            throw Problem.failed(nil, "this machine has no fonts", advice: "install some, such as fonts-noto-core")
        }
        defer { g_object_unref(loaded) }
        let described = pango_font_describe(loaded)
        defer { pango_font_description_free(described) }
        return pango_font_description_get_family(described).map { String(cString: $0) } ?? "another"
    }
}
