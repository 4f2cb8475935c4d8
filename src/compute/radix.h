/* The GPU's twin of sort/sort.h: a stable radix sort, a byte at a time, that leaves invalid keys
 * out.
 *
 * A pass is three dispatches: count each block's digits, add the counts up, and scatter. So no
 * group waits for another. The first pass drops the invalid keys, and the GPU then writes the
 * arguments of the other passes and of the draw itself. */
#ifndef MOTE_COMPUTE_RADIX_H
#define MOTE_COMPUTE_RADIX_H

#include "compute/dispatch.h"

enum {
    MOTE_RADIX_BLOCK = 4096, /* keys for each group */
    MOTE_RADIX_RUN = 1024,   /* an order is padded to a multiple of this */
};

/* The words of `arguments`. */
enum { MOTE_RADIX_DRAW = 0, MOTE_RADIX_DISPATCH = 5, MOTE_RADIX_VALID = 8, MOTE_RADIX_ARGUMENTS };

/* Starts as {0}. */
typedef struct mote_radix {
    uint32_t count;
    mote_storage_buffer keys; /* a word for each, which the caller fills and the sort uses up */
    mote_storage_buffer spare, tallies, arguments;
    mote_gpu_array order;
} mote_radix;

bool mote_radix_prepare(mote_radix *radix, const mote_gpu *gpu, uint32_t count, mote_error *error);
void mote_radix_destroy(mote_radix *radix);

typedef struct mote_radix_desc {
    int bits;                 /* 16, 24 or 32 */
    uint32_t padding;         /* fills the order's last run */
    uint32_t indices_per_run; /* the draw has an instance for each run */
} mote_radix_desc;

/* Leaves the indices of the valid keys in `order`, in rising order of key. */
bool mote_radix_sort(mote_radix *radix, mote_gpu *gpu, const mote_radix_desc *desc,
                     mote_error *error);

#endif
