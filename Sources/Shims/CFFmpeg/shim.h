// FFmpeg's headers, the macros that Swift cannot import, and every difference between FFmpeg 5.1 and later versions.
#ifndef BIPACK_CFFMPEG_SHIM_H
#define BIPACK_CFFMPEG_SHIM_H

#include <errno.h>
#include <stdbool.h>
#include <string.h>

#include <libavcodec/avcodec.h>
#include <libavcodec/bsf.h>
#include <libavfilter/avfilter.h>
#include <libavfilter/buffersink.h>
#include <libavfilter/buffersrc.h>
#include <libavformat/avformat.h>
#include <libavutil/channel_layout.h>
#include <libavutil/dovi_meta.h>
#include <libavutil/hwcontext.h>
#include <libavutil/mastering_display_metadata.h>
#include <libavutil/opt.h>
#include <libavutil/pixdesc.h>
#include <libavutil/sha.h>
#include <libavutil/timecode.h>
#include <libavutil/tx.h>
#include <libswresample/swresample.h>
#include <libswscale/swscale.h>

#if LIBAVCODEC_VERSION_INT < AV_VERSION_INT(59, 37, 100)
#error "Bipack needs FFmpeg 5.1 or later"
#endif

static const int BIPACK_AVERROR_AGAIN = AVERROR(EAGAIN);
static const int BIPACK_AVERROR_EOF = AVERROR_EOF;
static const int BIPACK_AVERROR_INVALIDDATA = AVERROR_INVALIDDATA;
static const int BIPACK_AVERROR_EXTERNAL = AVERROR_EXTERNAL;
static const int64_t BIPACK_NOPTS = AV_NOPTS_VALUE;
static const int BIPACK_SWS_EXACT = SWS_BICUBIC | SWS_ACCURATE_RND | SWS_FULL_CHR_H_INT | SWS_FULL_CHR_H_INP;

/// Matroska stores a stream's times with its codec's delay added. FFmpeg 5 takes it off again, but never adds it.
static const bool BIPACK_MATROSKA_ADDS_DELAY = LIBAVFORMAT_VERSION_MAJOR >= 60;

/// Whether the MP4 demuxer takes the depth of `ipcm` sound from its `pcmC` box.
static inline bool bipack_reads_pcmc(void) { return LIBAVFORMAT_VERSION_INT >= AV_VERSION_INT(60, 16, 100); }

static inline bool bipack_library_matches_headers(void) {
    return AV_VERSION_MAJOR(avcodec_version()) == LIBAVCODEC_VERSION_MAJOR;
}

/// libavfilter is not linked, but loaded by this name. These are the types of the functions that are looked up in it.
static const char *const BIPACK_FILTER_LIBRARY = "libavfilter.so." AV_STRINGIFY(LIBAVFILTER_VERSION_MAJOR);
typedef __typeof__(avfilter_graph_alloc) *BipackGraphAlloc;
typedef __typeof__(avfilter_graph_parse2) *BipackGraphParse;
typedef __typeof__(avfilter_graph_config) *BipackGraphConfig;
typedef __typeof__(avfilter_graph_free) *BipackGraphFree;
typedef __typeof__(avfilter_inout_free) *BipackPadsFree;
typedef __typeof__(av_buffersrc_add_frame_flags) *BipackAddFrame;
typedef __typeof__(av_buffersink_get_frame) *BipackGetFrame;

/// Swift sees a pointer of another type in the versions that show this structure's fields.
typedef struct SwsContext *BipackScaler;

/// A stream's side data of at least `least` bytes, or NULL.
static inline const void *bipack_stream_side_data(const AVStream *stream, enum AVPacketSideDataType type, size_t least) {
#if LIBAVCODEC_VERSION_INT >= AV_VERSION_INT(60, 31, 100)
    const AVPacketSideData *side =
        av_packet_side_data_get(stream->codecpar->coded_side_data, stream->codecpar->nb_coded_side_data, type);
    return side && side->size >= least ? side->data : NULL;
#else
    size_t size = 0;
    const uint8_t *data = av_stream_get_side_data(stream, type, &size);
    return size >= least ? data : NULL;
#endif
}

/// The stream's nine-number display matrix, or NULL.
static inline const int32_t *bipack_stream_display_matrix(const AVStream *stream) {
    return bipack_stream_side_data(stream, AV_PKT_DATA_DISPLAYMATRIX, 9 * sizeof(int32_t));
}

/// Room for side data of a stream that is to be written. NULL if there is no memory for it.
static inline uint8_t *bipack_stream_new_side_data(AVStream *stream, enum AVPacketSideDataType type, size_t size) {
#if LIBAVCODEC_VERSION_INT >= AV_VERSION_INT(60, 31, 100)
    AVPacketSideData *side = av_packet_side_data_new(
        &stream->codecpar->coded_side_data, &stream->codecpar->nb_coded_side_data, type, size, 0);
    return side ? side->data : NULL;
#else
    return av_stream_new_side_data(stream, type, size);
#endif
}

/// Whether it is Dolby Vision with no HDR10, HLG or SDR picture underneath.
static inline bool bipack_stream_is_only_dolby_vision(const AVStream *stream) {
    const AVDOVIDecoderConfigurationRecord *record = bipack_stream_side_data(stream, AV_PKT_DATA_DOVI_CONF, 8);
    return record && record->dv_profile >= 5 && record->dv_bl_signal_compatibility_id == 0;
}

static inline bool bipack_frame_is_interlaced(const AVFrame *frame) {
#ifdef AV_FRAME_FLAG_INTERLACED
    return frame->flags & AV_FRAME_FLAG_INTERLACED;
#else
    return frame->interlaced_frame;
#endif
}

#if LIBAVCODEC_VERSION_INT >= AV_VERSION_INT(61, 13, 100)
static inline const void *bipack_supported(const AVCodec *codec, enum AVCodecConfig config) {
    const void *list = NULL;
    return avcodec_get_supported_config(NULL, codec, config, 0, &list, NULL) < 0 ? NULL : list;
}
#define BIPACK_SUPPORTED(codec, config, field) bipack_supported(codec, config)
#else
#define BIPACK_SUPPORTED(codec, config, field) (codec)->field
#endif

/// What an encoder takes: a list that ends in NONE or 0, or NULL for anything.
static inline const enum AVPixelFormat *bipack_pixel_formats(const AVCodec *codec) {
    return BIPACK_SUPPORTED(codec, AV_CODEC_CONFIG_PIX_FORMAT, pix_fmts);
}

static inline const enum AVSampleFormat *bipack_sample_formats(const AVCodec *codec) {
    return BIPACK_SUPPORTED(codec, AV_CODEC_CONFIG_SAMPLE_FORMAT, sample_fmts);
}

static inline const int *bipack_sample_rates(const AVCodec *codec) {
    return BIPACK_SUPPORTED(codec, AV_CODEC_CONFIG_SAMPLE_RATE, supported_samplerates);
}

/// av_parser_init, which takes an int or the enum, depending on the version.
static inline AVCodecParserContext *bipack_parser_init(enum AVCodecID codec) { return av_parser_init(codec); }

/// swr_convert between two lists of planes. Which of its pointers are const depends on the version.
static inline int bipack_swr_convert(SwrContext *context, void *out, int capacity, const void *in, int count) {
    return swr_convert(context, out, capacity, (void *)in, count);
}

#endif
