#include "CEXR.h"

#include <ImfChannelList.h>
#include <ImfIO.h>
#include <ImfInputFile.h>
#include <ImfRgbaFile.h>
#include <ImfStandardAttributes.h>
#include <cstring>
#include <stdexcept>

namespace {

struct MemoryStream : Imf::IStream {
    const char *bytes;
    uint64_t count;
    uint64_t position = 0;

    MemoryStream(const void *bytes, size_t count) : IStream(""), bytes((const char *)bytes), count(count) {}
    uint64_t tellg() override { return position; }
    void seekg(uint64_t new_position) override { position = new_position; }

    bool read(char *result, int length) override {
        if (length < 0 || position > count || uint64_t(length) > count - position) throw std::out_of_range("");
        memcpy(result, bytes + position, length);
        position += length;
        return position < count;
    }
};

template <typename Work> bipack_exr_result catching(Work work) {
    try {
        work();
        return BIPACK_EXR_DONE;
    } catch (const std::bad_alloc &) {
        return BIPACK_EXR_NO_MEMORY;
    } catch (...) {
        return BIPACK_EXR_FAILED;
    }
}

bipack_exr_window window(const Imath::Box2i &box) { return {box.min.x, box.min.y, box.max.x, box.max.y}; }

} // namespace

bipack_exr_result bipack_exr_channels(const void *file, size_t count, void *context,
                                      void (*visit)(void *, const char *)) {
    return catching([&] {
        // The library sizes its tables by the header, before the caller has seen it.
        Imf::Header::setMaxImageSize(1 << 20, 1 << 20);
        Imf::Header::setMaxTileSize(1 << 14, 1 << 14);
        MemoryStream stream(file, count);
        Imf::InputFile input(stream);
        const Imf::ChannelList &channels = input.header().channels();
        for (auto channel = channels.begin(); channel != channels.end(); ++channel) visit(context, channel.name());
    });
}

bipack_exr_result bipack_exr_read(const void *file, size_t count, const char *layer, bipack_exr_header *header,
                                  void *pixels) {
    return catching([&] {
        MemoryStream stream(file, count);
        Imf::RgbaInputFile input(stream, std::string(layer));
        auto c = Imf::hasChromaticities(input.header()) ? Imf::chromaticities(input.header()) : Imf::Chromaticities();
        const Imath::Box2i data = input.dataWindow();
        *header = {window(input.displayWindow()),
                   window(data),
                   (input.channels() & Imf::WRITE_A) != 0,
                   input.pixelAspectRatio(),
                   {c.red.x, c.red.y, c.green.x, c.green.y, c.blue.x, c.blue.y, c.white.x, c.white.y}};
        if (!pixels) return;
        ptrdiff_t width = ptrdiff_t(data.max.x) - data.min.x + 1;
        input.setFrameBuffer((Imf::Rgba *)pixels - data.min.x - data.min.y * width, 1, width);
        input.readPixels(data.min.y, data.max.y);
    });
}
