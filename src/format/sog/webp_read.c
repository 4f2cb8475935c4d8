#include "format/sog/image.h"

#include <webp/decode.h>

static bool check(VP8StatusCode status, mote_error *error) {
    switch (status) {
    case VP8_STATUS_OK: return true;
    case VP8_STATUS_OUT_OF_MEMORY: return MOTE_FAIL(error, MOTE_OUT_OF_MEMORY, "out of memory");
    case VP8_STATUS_NOT_ENOUGH_DATA:
        return MOTE_FAIL(error, MOTE_TRUNCATED, "truncated: the WebP image ends early");
    case VP8_STATUS_UNSUPPORTED_FEATURE:
        return MOTE_FAIL(error, MOTE_UNSUPPORTED, "the WebP image is not a still one");
    default: return MOTE_FAIL(error, MOTE_CORRUPT, "the WebP image is damaged");
    }
}

bool mote_webp_measure(mote_span file, mote_image *image, mote_error *error) {
    if (!mote_span_starts_with(file, "RIFF")) {
        return MOTE_FAIL(error, MOTE_CORRUPT, "it is neither a WebP nor a PNG image");
    }
    WebPBitstreamFeatures features;
    if (!check(WebPGetFeatures(file.bytes, file.size, &features), error)) return false;
    image->width = (uint32_t)features.width;
    image->height = (uint32_t)features.height;
    return true;
}

bool mote_webp_decode(mote_span file, const mote_image *image, mote_error *error) {
    WebPDecoderConfig config;
    if (!WebPInitDecoderConfig(&config)) {
        return MOTE_FAIL(error, MOTE_UNSUPPORTED, "libwebp is not the version that Mote needs");
    }
    config.output.colorspace = MODE_RGBA;
    config.output.is_external_memory = true;
    config.output.u.RGBA =
        (WebPRGBABuffer){.rgba = (uint8_t *)image->pixels,
                         .stride = (int)(image->width * sizeof(mote_pixel)),
                         .size = (size_t)mote_image_area(image) * sizeof(mote_pixel)};
    return check(WebPDecode(file.bytes, file.size, &config), error);
}
