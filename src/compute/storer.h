/* Fills ranges of storage arrays with compute programs, one thread a texel: the twin of
 * gpu/writer.h. A program includes glsl/compute/storer.glsl, and output i is its image i.
 *
 * A batch is a begin, any number of stores with any programs, and an end. */
#ifndef MOTE_COMPUTE_STORER_H
#define MOTE_COMPUTE_STORER_H

#include "compute/dispatch.h"

typedef struct mote_storer {
    const mote_gpu_array *outputs;
    int output_count;
    uint32_t skipped; /* the caller's to set: texels before a range that its indices count too */
} mote_storer;

/* The outputs must be storage, and agree in count and packing. A begin that fails needs no end. */
bool mote_storer_begin(mote_storer *storer, const mote_gpu_array *outputs, int count,
                       mote_error *error);

/* The program must be in use. It counts indices from the range's start. */
bool mote_store_range(mote_storer *storer, mote_program *program, mote_range range,
                      mote_error *error);
void mote_storer_end(const mote_storer *storer);

/* Writes the GLSL of storeTexel(int texel, value), which stores anywhere in output 0. */
void mote_storer_put_scatter(mote_builder *glsl, mote_gpu_format format);

/* Writes that, and a main function that stores what produce(int index) gives. */
void mote_storer_put_main(mote_builder *glsl, mote_gpu_format format);

#endif
