#include "gpu/array.h"

#include "base/error.h"
#include "base/memory.h"
#include "gpu/program.h"

/* The last layer is partly waste, and each layer costs a draw to write: this many keeps both low.
 */
enum { WISHED_LAYERS = 16, TALLEST_LAYER_SHIFT = 2 * MOTE_ROW_SHIFT };

static uint32_t units_for(uint32_t count, uint32_t shift) {
    return count == 0 ? 1 : ((count - 1) >> shift) + 1;
}

bool mote_gpu_array_create(mote_gpu_array *array, uint32_t count, uint32_t words,
                           mote_error *error) {
    uint32_t shift = MOTE_ROW_SHIFT + 7;
    while (shift < TALLEST_LAYER_SHIFT && units_for(count, shift) > WISHED_LAYERS) {
        shift++;
    }
    const uint32_t layers = units_for(count, shift);
    const uint32_t rows =
        layers > 1 ? 1U << (shift - MOTE_ROW_SHIFT) : units_for(count, MOTE_ROW_SHIFT);
    const GLint most_layers = mote_gl_integer(GL_MAX_ARRAY_TEXTURE_LAYERS);
    if (layers > (uint32_t)most_layers) {
        return MOTE_FAIL(error, MOTE_LIMIT, "%u items need %u texture layers, and this GPU has %d",
                         count, layers, most_layers);
    }
    *array = (mote_gpu_array){.words = words, .layer_shift = shift};
    glGenTextures(1, &array->texture);
    glBindTexture(GL_TEXTURE_2D_ARRAY, array->texture);
    glTexStorage3D(GL_TEXTURE_2D_ARRAY, 1, words == 1 ? GL_R32UI : GL_RGBA32UI, MOTE_ROW_LENGTH,
                   (GLsizei)rows, (GLsizei)layers);
    glTexParameteri(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    glTexParameteri(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    return true;
}

void mote_gpu_array_destroy(mote_gpu_array *array) {
    if (array->texture) glDeleteTextures(1, &array->texture);
    *array = (mote_gpu_array){0};
}

mote_gpu_rectangle mote_gpu_array_rectangle(const mote_gpu_array *array, uint32_t first,
                                            uint32_t end) {
    const uint32_t layer_size = 1U << array->layer_shift, in_layer = first & (layer_size - 1);
    const uint32_t x = first % MOTE_ROW_LENGTH,
                   count = MOTE_MIN(end - first, layer_size - in_layer);
    const uint32_t width = MOTE_MIN(count, MOTE_ROW_LENGTH - x);
    const uint32_t height = width == MOTE_ROW_LENGTH ? count / MOTE_ROW_LENGTH : 1;
    return (mote_gpu_rectangle){
        .x = (GLint)x,
        .y = (GLint)(in_layer / MOTE_ROW_LENGTH),
        .layer = (GLint)(first >> array->layer_shift),
        .width = (GLint)width,
        .height = (GLint)height,
        .count = width * height,
    };
}

void mote_gpu_array_upload(const mote_gpu_array *array, uint32_t first, uint32_t count,
                           const void *elements) {
    const uint32_t *words = elements;
    glBindTexture(GL_TEXTURE_2D_ARRAY, array->texture);
    for (const uint32_t end = first + count; first < end;) {
        const mote_gpu_rectangle part = mote_gpu_array_rectangle(array, first, end);
        glTexSubImage3D(GL_TEXTURE_2D_ARRAY, 0, part.x, part.y, part.layer, part.width, part.height,
                        1, array->words == 1 ? GL_RED_INTEGER : GL_RGBA_INTEGER, GL_UNSIGNED_INT,
                        words);
        words += (size_t)part.count * array->words;
        first += part.count;
    }
}

void mote_gpu_array_bind(const mote_gpu_array *array, GLuint program, const char *sampler,
                         uint32_t unit) {
    glActiveTexture(GL_TEXTURE0 + unit);
    glBindTexture(GL_TEXTURE_2D_ARRAY, array->texture);
    mote_uniform_int(program, sampler, unit);
}
