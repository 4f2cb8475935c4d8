#include "gpu/gpu.h"

#include "base/error.h"
#include "gpu/program.h"

bool mote_gpu_open(mote_gpu *gpu, mote_context *context, mote_error *error) {
    *gpu = (mote_gpu){.context = context,
                      .max_layers = (uint32_t)mote_gl_integer(GL_MAX_ARRAY_TEXTURE_LAYERS)};
    if (gpu->max_layers == 0) {
        return MOTE_FAIL(error, MOTE_GPU, "there is no OpenGL ES 3.0 or WebGL2 context");
    }
    glGenFramebuffers(1, &gpu->framebuffer);
    glGenVertexArrays(1, &gpu->vertex_array);
    return true;
}

void mote_gpu_close(mote_gpu *gpu) {
    mote_programs_destroy(gpu);
    glDeleteFramebuffers(1, &gpu->framebuffer);
    glDeleteVertexArrays(1, &gpu->vertex_array);
    *gpu = (mote_gpu){0};
}
