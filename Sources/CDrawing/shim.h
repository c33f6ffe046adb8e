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

/// Makes a font map take its fonts from `config`.
static inline void bipack_font_map_use(PangoFontMap *map, FcConfig *config) {
    pango_fc_font_map_set_config(PANGO_FC_FONT_MAP(map), config);
}

#endif
