/* The formats of channels: their sizes and their names. */
#include "base/number.h"
#include "splat/table.h"

size_t mote_channel_size(const mote_channel *channel) {
    const size_t scalar = channel->scalar < MOTE_UINT16 ? 1 : channel->scalar < MOTE_UINT32 ? 2 : 4;
    return scalar * (size_t)channel->components;
}

const char *mote_scalar_name(mote_scalar scalar) {
    static const char names[][8] = {"uint8",  "sint8",   "unorm8", "snorm8", "uint16",
                                    "sint16", "float16", "uint32", "sint32", "float32"};
    return names[scalar];
}

bool mote_channel_parse_format(const char *format, mote_channel *channel) {
    const size_t length = strcspn(format, "x");
    uint64_t components = 1;
    if (format[length] &&
        !mote_parse_count(format + length + 1, strlen(format + length + 1), &components)) {
        return false;
    }
    if (components < 1 || components > MOTE_MAX_COMPONENTS) return false;
    for (int scalar = 0; scalar <= MOTE_FLOAT32; scalar++) {
        const char *name = mote_scalar_name((mote_scalar)scalar);
        if (strlen(name) != length || memcmp(name, format, length) != 0) continue;
        channel->scalar = (mote_scalar)scalar;
        channel->components = (int)components;
        return true;
    }
    return false;
}
