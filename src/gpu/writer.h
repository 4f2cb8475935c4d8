/* Fills a range of an array with a fragment program, one fragment an element. The program's vertex
 * stage is glsl/writer.vert, and its fragment stage includes glsl/writer.glsl. */
#ifndef MOTE_GPU_WRITER_H
#define MOTE_GPU_WRITER_H

#include "gpu/array.h"

typedef struct mote_gpu_writer {
    GLuint framebuffer, vertex_array;
} mote_gpu_writer;

mote_gpu_writer mote_gpu_writer_create(void);
void mote_gpu_writer_destroy(mote_gpu_writer *writer);

/* The program must be in use, and GL's state borrowed. */
void mote_gpu_write(const mote_gpu_writer *writer, GLuint program, const mote_gpu_array *array,
                    uint32_t first, uint32_t count);

#endif
