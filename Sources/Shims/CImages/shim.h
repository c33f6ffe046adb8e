// The libraries for pictures that FFmpeg does not read as browsers do, and the macros that Swift cannot import.
#ifndef BIPACK_CIMAGES_SHIM_H
#define BIPACK_CIMAGES_SHIM_H

#include <gif_lib.h>
#include <lcms2.h>
#include <libheif/heif.h>
#include <tiffio.h>
#include <turbojpeg.h>
#include <unistd.h>
#include <webp/demux.h>
#include <webp/encode.h>
#include <webp/mux.h>

static const cmsUInt32Number BIPACK_CMS_GRAY_FLOATS = TYPE_GRAY_FLT;
static const cmsUInt32Number BIPACK_CMS_RGB_FLOATS = TYPE_RGB_FLT;
static const cmsUInt32Number BIPACK_CMS_RGBA_BYTES = TYPE_RGBA_8;
static const cmsUInt32Number BIPACK_CMS_INVERTED_CMYK_BYTES = TYPE_CMYK_8_REV;

#endif
