// Pango, librsvg, Cairo and Fontconfig, and the casting macros that Swift cannot import. They are one module, since
// GLib's headers cannot be in two.
#ifndef BIPACK_CDRAWING_SHIM_H
#define BIPACK_CDRAWING_SHIM_H

#include <fontconfig/fontconfig.h>
// This one needs the one above.
#include <fontconfig/fcfreetype.h>
#include <librsvg/rsvg.h>
#include <pango/pangocairo.h>
#include <pango/pangofc-fontmap.h>
#include <stdbool.h>

/// Makes a font map take its fonts from `config`.
static inline void bipack_font_map_use(PangoFontMap *map, FcConfig *config) {
    pango_fc_font_map_set_config(PANGO_FC_FONT_MAP(map), config);
}

/// The file that a font came from, or NULL, and which face of it.
static inline const char *bipack_font_file(PangoFont *font, int *face) {
    FcChar8 *file = NULL;
    if (!font || !PANGO_IS_FC_FONT(font)) return NULL;
    FcPattern *pattern = pango_fc_font_get_pattern(PANGO_FC_FONT(font));
    FcPatternGetInteger(pattern, FC_INDEX, 0, face);
    FcPatternGetString(pattern, FC_FILE, 0, &file);
    return (const char *)file;
}

/// Whether a font's glyphs are coloured pictures, as emoji are.
static inline bool bipack_font_has_color(PangoFont *font) {
    FcBool has_color = FcFalse;
    if (!font || !PANGO_IS_FC_FONT(font)) return false;
    FcPatternGetBool(pango_fc_font_get_pattern(PANGO_FC_FONT(font)), FC_COLOR, 0, &has_color);
    return has_color;
}

#endif
