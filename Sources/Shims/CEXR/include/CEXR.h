// OpenEXR's reader, which is C++.
#ifndef BIPACK_CEXR_H
#define BIPACK_CEXR_H

#include <stdbool.h>
#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

/// Left, top, right and bottom, all of which belong to it.
typedef struct {
    int left, top, right, bottom;
} bipack_exr_window;

typedef struct {
    bipack_exr_window display, data;
    bool has_alpha;
    double pixel_aspect;
    /// The x and y of red, green, blue and white.
    double primaries[8];
} bipack_exr_header;

typedef enum { BIPACK_EXR_DONE, BIPACK_EXR_FAILED, BIPACK_EXR_NO_MEMORY } bipack_exr_result;

/// Calls `visit` with the name of each channel of the file's first part.
bipack_exr_result bipack_exr_channels(const void *file, size_t count, void *context,
                                      void (*visit)(void *context, const char *name));

/// Reads a layer's header and, unless `pixels` is null, its data window as RGBA in half floats.
bipack_exr_result bipack_exr_read(const void *file, size_t count, const char *layer, bipack_exr_header *header,
                                  void *pixels);

#ifdef __cplusplus
}
#endif
#endif
