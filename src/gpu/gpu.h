/* What the passes of one GL context share. Every call of this layer needs GL's state borrowed. */
#ifndef MOTE_GPU_GPU_H
#define MOTE_GPU_GPU_H

#include "gpu/gl.h"

enum { MOTE_MAX_OUTPUTS = 4 }; /* of a fragment program, on every device */

typedef struct mote_gpu {
    mote_context *context;
    GLuint framebuffer,
        vertex_array; /* the one has no lasting attachment, the other no attribute */
    uint32_t max_layers;
    bool has_compute; /* enough of OpenGL ES 3.1 for src/compute */
    bool is_software;
    struct mote_program *programs;
    uint32_t compiles; /* of programs, so far */
} mote_gpu;

bool mote_gpu_open(mote_gpu *gpu, mote_context *context, mote_error *error);
void mote_gpu_close(mote_gpu *gpu);

bool mote_gpu_check_compute(const mote_gpu *gpu, mote_error *error);

#endif
