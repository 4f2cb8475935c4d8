/* An array of 32-bit words on the GPU, one or four to an element, in an integer texture array.
 * Elements fill rows of 2048, the widest that every device has, and rows fill layers.
 * glsl/array.glsl reads it. All calls need borrowed GL state. */
#ifndef MOTE_GPU_ARRAY_H
#define MOTE_GPU_ARRAY_H

#include "gpu/gl.h"

enum { MOTE_ROW_SHIFT = 11, MOTE_ROW_LENGTH = 1 << MOTE_ROW_SHIFT };

typedef struct mote_gpu_array {
    GLuint texture;
    uint32_t words;
    uint32_t layer_shift; /* a layer holds 2^layer_shift elements */
} mote_gpu_array;

/* Arrays of equal count have equal shape. Whether the GPU had the memory, mote_gl_check tells. */
bool mote_gpu_array_create(mote_gpu_array *array, uint32_t count, uint32_t words,
                           mote_error *error);
void mote_gpu_array_destroy(mote_gpu_array *array);

/* `elements` points at the new value of element `first`. */
void mote_gpu_array_upload(const mote_gpu_array *array, uint32_t first, uint32_t count,
                           const void *elements);

/* Binds it to a texture unit, and to that sampler of the program in use. */
void mote_gpu_array_bind(const mote_gpu_array *array, GLuint program, const char *sampler,
                         uint32_t unit);

/* A range is a few rectangles: a part of a row, whole rows in each layer, and a part of a row. */
typedef struct mote_gpu_rectangle {
    GLint x, y, layer, width, height;
    uint32_t count;
} mote_gpu_rectangle;

/* The first rectangle of the range from `first` up to `end`. */
mote_gpu_rectangle mote_gpu_array_rectangle(const mote_gpu_array *array, uint32_t first,
                                            uint32_t end);

#endif
