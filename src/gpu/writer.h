/* Fills ranges of arrays with fragment programs, one fragment a texel. A program's vertex stage is
 * glsl/writer.vert, and its fragment stage includes glsl/writer.glsl.
 *
 * A batch is a begin, any number of writes with any programs, and an end. Ranges in rising order
 * cost least. */
#ifndef MOTE_GPU_WRITER_H
#define MOTE_GPU_WRITER_H

#include "gpu/program.h"

typedef struct mote_gpu_writer {
    const mote_gpu *gpu;
    const mote_gpu_array *outputs;
    int output_count;
    GLint layer;      /* that is attached */
    uint32_t skipped; /* the caller's to set: texels before a range that its indices count too */
} mote_gpu_writer;

/* The outputs must agree in count and packing. A begin that fails needs no end. */
bool mote_gpu_writer_begin(mote_gpu_writer *writer, const mote_gpu *gpu,
                           const mote_gpu_array *outputs, int count, mote_error *error);

/* The program must be in use. It counts indices from the range's start. */
bool mote_gpu_write(mote_gpu_writer *writer, mote_program *program, mote_range range,
                    mote_error *error);
void mote_gpu_writer_end(const mote_gpu_writer *writer);

/* The rules for the outputs of any pass. */
bool mote_gpu_check_outputs(const mote_gpu_array *outputs, int count, mote_error *error);
bool mote_gpu_check_unread(const mote_gpu_array *outputs, int count, const mote_program *program,
                           mote_error *error);

#endif
