import BipackCore
import CDrawing

/// The fonts that one `font` of a project stands for: the system's, and perhaps a file of the user's.
final class FontSource {
    private static let genericFamilies: Set = [
        "sans-serif", "sans", "serif", "monospace", "mono", "cursive", "fantasy", "system-ui", "emoji",
    ]

    let context: OpaquePointer
    private var family: String
    /// A font file's own style.
    private var weight = TextBlock.regularWeight
    private var isItalic = false

    init(_ font: TextBlock.Font, systemFonts: UnsafeMutablePointer<PangoFontMap>, warnings: Warnings) throws {
        switch font {
        case .family(let name):
            family = name
            context = Self.context(of: systemFonts)
        case .file(let path):
            _ = try InputFile(path)
            // Pango does this on a thread of its own, and newer releases of Fontconfig complain if we come first.
            FcInit()
            var faces: Int32 = 0
            guard let pattern = FcFreeTypeQuery(path, 0, nil, &faces) else {
                throw Problem.invalid(path, "is not a font")
            }
            defer { FcPatternDestroy(pattern) }
            let described = pango_fc_font_description_from_pattern(pattern, 0)
            defer { pango_font_description_free(described) }
            weight = Int(pango_font_description_get_weight(described).rawValue)
            isItalic = pango_font_description_get_style(described) != PANGO_STYLE_NORMAL
            family = Self.privateFamily
            context = Self.context(withFontFile: path)
        }
        try check(font, warnings: warnings)
    }

    deinit { g_object_unref(UnsafeMutableRawPointer(context)) }

    /// Calls `body` with the description of a block's font at a size in pixels.
    func withDescription<Result>(of block: TextBlock?, size: Double, _ body: (OpaquePointer?) -> Result) -> Result {
        let description = pango_font_description_new()
        defer { pango_font_description_free(description) }
        pango_font_description_set_family(description, family)
        pango_font_description_set_absolute_size(description, size * Double(PANGO_SCALE))
        pango_font_description_set_weight(
            description, PangoWeight(UInt32((block?.weight ?? weight).clamped(to: 100...1000))))
        pango_font_description_set_style(
            description, isItalic || block?.isItalic == true ? PANGO_STYLE_ITALIC : PANGO_STYLE_NORMAL)
        return body(description)
    }

    /// A user's font file gets this family name, so that an installed font with its real name cannot be chosen in its
    /// place.
    private static let privateFamily = "Bipack Font File"

    private static func context(withFontFile path: String) -> OpaquePointer {
        let config = FcInitLoadConfigAndFonts()
        defer { FcConfigDestroy(config) }
        FcConfigAppFontAddFile(config, path)
        if let added = FcConfigGetFonts(config, FcSetApplication)?.pointee {
            for face in 0..<Int(added.nfont) {
                FcPatternDel(added.fonts[face], "family")
                FcPatternAddString(added.fonts[face], "family", privateFamily)
            }
        }
        let fonts: UnsafeMutablePointer<PangoFontMap> = pango_cairo_font_map_new()
        defer { g_object_unref(fonts) }
        bipack_font_map_use(fonts, config)
        return context(of: fonts)
    }

    /// With no hinting and no rounding, so that text is laid out the same at every size and on every machine.
    private static func context(of fonts: UnsafeMutablePointer<PangoFontMap>) -> OpaquePointer {
        let context: OpaquePointer = pango_font_map_create_context(fonts)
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

    private func check(_ font: TextBlock.Font, warnings: Warnings) throws {
        guard let loaded = withDescription(of: nil, size: 16, { pango_context_load_font(context, $0) }) else {
            throw Problem.failed(nil, "this machine has no fonts", advice: "install some, such as fonts-noto-core")
        }
        defer { g_object_unref(loaded) }
        let described = pango_font_describe(loaded)
        defer { pango_font_description_free(described) }
        let found = pango_font_description_get_family(described).map { String(cString: $0) } ?? "another"
        let asked = family.split(separator: ",").map { $0.trimmed.lowercased() }
        let key = { (name: String) in name.lowercased().filter { $0 != " " } }
        guard case .family = font,
            !asked.contains(where: { Self.genericFamilies.contains($0) || key($0) == key(found) })
        else { return }
        warnings.add(nil, "the font \"\(family)\" is not installed, and \(found) is used in its place")
    }
}
