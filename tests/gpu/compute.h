/* Runs GLSL over arrays, for the tests below the renderer. All is freed when the test ends. */
#ifndef MOTE_TEST_COMPUTE_H
#define MOTE_TEST_COMPUTE_H

#include "render/store.h"

/* With GL's state borrowed. A test uses these or test_device, not both. */
mote_gpu *compute_gpu(void);

/* `elements` may be NULL. */
mote_gpu_array *compute_array(mote_gpu_format format, uint32_t count, const void *elements);
void *compute_contents(const mote_gpu_array *array);

/* A filled store. It releases the cloud. */
const mote_store *compute_store(mote_cloud *cloud);

typedef struct compute_desc {
    const char *defines;
    mote_gpu_format input; /* of the function source(index); {0} for none */
    bool encodes;          /* needs encode.glsl */
    const char *code;      /* defines produce(index) */
    mote_gpu_format output;
} compute_desc;

/* It is left in use. */
mote_program *compute_program(const compute_desc *desc);

/* A batch of one write. */
bool compute_write(mote_program *program, const mote_gpu_array *output, mote_range range);

/* What a program that writes MOTE_TEXEL_FORMAT produces. */
void *compute_texels(mote_program *program, uint32_t count);

#endif
