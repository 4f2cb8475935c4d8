/* PNG of 8 bits a channel, not interlaced: what a program that stores bytes in images writes. */
#include "base/decompress.h"
#include "format/sog/image.h"

#include <stdlib.h>
#include <zlib.h>

/* Offsets in the file, whose first chunk is always the header. */
enum { FIRST_CHUNK = 8, WIDTH = 16, HEIGHT = 20, DEPTH = 24, KIND = 25, INTERLACE = 28 };
enum { CHUNK_FRAME_BYTES = 12 };
enum { HAS_PALETTE = 1, HAS_COLOR = 2, HAS_ALPHA = 4 }; /* the bits of KIND */

typedef struct png {
    mote_buffer stream, lines;
    mote_pixel palette[256];
} png;

static uint32_t load_big(const uint8_t *bytes) {
    return __builtin_bswap32(mote_load_u32(bytes));
}

static size_t channels_of(uint8_t kind) {
    static const uint8_t channels[] = {1, 0, 3, 1, 2, 0, 4};
    return kind < sizeof channels ? channels[kind] : 0;
}

static bool ends_early(mote_error *error) {
    return MOTE_FAIL(error, MOTE_TRUNCATED, "truncated: the PNG image ends early");
}

static bool damaged(mote_error *error) {
    return MOTE_FAIL(error, MOTE_CORRUPT, "the PNG image is damaged");
}

bool mote_png_measure(mote_span file, mote_image *image, mote_error *error) {
    if (file.size <= INTERLACE) return ends_early(error);
    image->width = load_big(file.bytes + WIDTH);
    image->height = load_big(file.bytes + HEIGHT);
    if (mote_image_area(image) == 0 || !channels_of(file.bytes[KIND])) return damaged(error);
    return (file.bytes[DEPTH] == 8 && !file.bytes[INTERLACE]) ||
           MOTE_FAIL(error, MOTE_UNSUPPORTED, "the PNG image is interlaced, or not of 8 bits");
}

static void take_palette(png *self, mote_span values, size_t first_channel, size_t channels) {
    for (size_t i = 0; i < MOTE_MIN(values.size / channels, MOTE_COUNT_OF(self->palette)); i++) {
        memcpy(&self->palette[i][first_channel], values.bytes + i * channels, channels);
    }
}

static bool gather_chunks(mote_context *context, mote_span file, png *self, mote_error *error) {
    mote_span_take(&file, FIRST_CHUNK);
    while (file.size >= CHUNK_FRAME_BYTES &&
           load_big(file.bytes) <= file.size - CHUNK_FRAME_BYTES) {
        const size_t size = load_big(mote_span_take(&file, 4));
        const uint8_t *type = mote_span_take(&file, 4);
        const mote_span data = {mote_span_take(&file, size), size};
        if (crc32_z(0, type, 4 + size) != load_big(mote_span_take(&file, 4))) return damaged(error);
        if (memcmp(type, "IEND", 4) == 0) return true;
        if (memcmp(type, "PLTE", 4) == 0) take_palette(self, data, 0, 3);
        if (memcmp(type, "tRNS", 4) == 0) take_palette(self, data, 3, 1);
        if (memcmp(type, "IDAT", 4) == 0 &&
            !mote_buffer_append(context, &self->stream, data.bytes, data.size, error)) {
            return false;
        }
    }
    return ends_early(error);
}

enum { NONE, LEFT, UP, AVERAGE, PAETH, FILTERS };

static int predict(int filter, int left, int up, int corner) {
    if (filter != PAETH) {
        return filter == NONE ? 0 : filter == LEFT ? left : filter == UP ? up : (left + up) / 2;
    }
    const int guess = left + up - corner;
    const int closer = abs(guess - left) <= abs(guess - up) ? left : up;
    return abs(guess - closer) <= abs(guess - corner) ? closer : corner;
}

/* `above` is NULL for the first line. */
static void unfilter(int filter, uint8_t *line, const uint8_t *above, size_t size, size_t step) {
    for (size_t i = 0; i < size; i++) {
        const int left = i >= step ? line[i - step] : 0, up = above ? above[i] : 0;
        const int corner = above && i >= step ? above[i - step] : 0;
        line[i] = (uint8_t)(line[i] + predict(filter, left, up, corner));
    }
}

static void expand(const png *self, uint8_t kind, const uint8_t *stored, mote_pixel pixel) {
    if (kind & HAS_PALETTE) {
        memcpy(pixel, self->palette[*stored], sizeof(mote_pixel));
        return;
    }
    for (int c = 0; c < 3; c++) {
        pixel[c] = stored[kind & HAS_COLOR ? c : 0];
    }
    pixel[3] = kind & HAS_ALPHA ? stored[channels_of(kind) - 1] : UINT8_MAX;
}

static bool decode_lines(const png *self, uint8_t kind, const mote_image *image,
                         mote_error *error) {
    const size_t step = channels_of(kind), size = step * image->width;
    for (size_t y = 0; y < image->height; y++) {
        uint8_t *line = self->lines.bytes + y * (size + 1) + 1;
        if (line[-1] >= FILTERS) return damaged(error);
        unfilter(line[-1], line, y > 0 ? line - (size + 1) : NULL, size, step);
        for (size_t x = 0; x < image->width; x++) {
            expand(self, kind, line + x * step, image->pixels[y * image->width + x]);
        }
    }
    return true;
}

bool mote_png_decode(mote_context *context, mote_span file, const mote_image *image,
                     mote_error *error) {
    png self = {0};
    memset(self.palette, UINT8_MAX, sizeof self.palette);
    const uint8_t kind = file.bytes[KIND];
    const uint64_t size = mote_image_area(image) * channels_of(kind) + image->height;
    const bool decoded = gather_chunks(context, file, &self, error) &&
                         mote_decompress_exactly(context, MOTE_ZLIB,
                                                 (mote_span){self.stream.bytes, self.stream.size},
                                                 size, &self.lines, error) &&
                         decode_lines(&self, kind, image, error);
    mote_buffer_free(context, &self.stream);
    mote_buffer_free(context, &self.lines);
    return decoded;
}
