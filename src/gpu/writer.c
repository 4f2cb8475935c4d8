#include "gpu/writer.h"

#include "gpu/program.h"

mote_gpu_writer mote_gpu_writer_create(void) {
    mote_gpu_writer writer;
    glGenFramebuffers(1, &writer.framebuffer);
    glGenVertexArrays(1, &writer.vertex_array);
    return writer;
}

void mote_gpu_writer_destroy(mote_gpu_writer *writer) {
    glDeleteFramebuffers(1, &writer->framebuffer);
    glDeleteVertexArrays(1, &writer->vertex_array);
    *writer = (mote_gpu_writer){0};
}

void mote_gpu_write(const mote_gpu_writer *writer, GLuint program, const mote_gpu_array *array,
                    uint32_t first, uint32_t count) {
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, writer->framebuffer);
    glBindVertexArray(writer->vertex_array);
    glDisable(GL_SCISSOR_TEST);
    glColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
    GLint layer = -1;
    for (uint32_t next = first; next < first + count;) {
        const mote_gpu_rectangle part = mote_gpu_array_rectangle(array, next, first + count);
        if (part.layer != layer) {
            layer = part.layer;
            glFramebufferTextureLayer(GL_DRAW_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, array->texture, 0,
                                      layer);
            mote_uniform_int(program, "layerStart",
                             ((uint32_t)layer << array->layer_shift) - first);
        }
        glViewport(part.x, part.y, part.width, part.height);
        glDrawArrays(GL_TRIANGLES, 0, 3);
        next += part.count;
    }
    /* An attachment would keep the texture's memory after the array is gone. */
    glFramebufferTextureLayer(GL_DRAW_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, 0, 0, 0);
}
