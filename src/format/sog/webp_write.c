#include "format/sog/image.h"

#include <webp/encode.h>

typedef struct destination {
    mote_output *output;
    mote_error *error;
    bool failed;
} destination;

static int pass_on(const uint8_t *bytes, size_t size, const WebPPicture *picture) {
    destination *to = picture->custom_ptr;
    to->failed = to->failed || !to->output->write(to->output, bytes, size, to->error);
    return !to->failed;
}

/* libwebp takes words of the form 0xAARRGGBB. */
static void swap_red_and_blue(const mote_image *image) {
    for (size_t i = 0; i < mote_image_area(image); i++) {
        const uint8_t red = image->pixels[i][0];
        image->pixels[i][0] = image->pixels[i][2];
        image->pixels[i][2] = red;
    }
}

bool mote_webp_encode(const mote_image *image, mote_output *output, mote_error *error) {
    WebPConfig config;
    WebPPicture picture;
    if (!WebPConfigInit(&config) || !WebPPictureInit(&picture)) {
        return MOTE_FAIL(error, MOTE_UNSUPPORTED, "libwebp is not the version that Mote needs");
    }
    config.lossless = config.exact = true;
    /* The least effort that predicts pixels. More saves under 1% on images as noisy as these. */
    config.method = 1;
    config.quality = 0;

    swap_red_and_blue(image);
    destination to = {output, error, false};
    picture.use_argb = true;
    picture.argb = (void *)image->pixels;
    picture.width = picture.argb_stride = (int)image->width;
    picture.height = (int)image->height;
    picture.writer = pass_on;
    picture.custom_ptr = &to;
    const bool encoded = WebPEncode(&config, &picture);
    WebPPictureFree(&picture);
    /* With a valid size and settings, nothing else can go wrong. */
    return !to.failed && (encoded || MOTE_FAIL(error, MOTE_OUT_OF_MEMORY, "out of memory"));
}
