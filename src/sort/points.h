/* What the sort knows of each splat: its centre, a plane for each axis, and its size. */
#ifndef MOTE_SORT_POINTS_H
#define MOTE_SORT_POINTS_H

#include "splat/layout.h"

typedef struct mote_points {
    float *axis[3]; /* NaN for a splat with no opacity */
    uint16_t *size; /* the upper half of a float that is at least the largest standard deviation */
} mote_points;

bool mote_points_create(mote_points *points, mote_context *context, uint32_t count,
                        mote_error *error);
void mote_points_destroy(mote_points *points, mote_context *context);

/* Point `first` and those after it become `count` splats from `from` on. */
void mote_points_fill(const mote_points *points, uint32_t first, const mote_splat_array *splats,
                      uint32_t from, uint32_t count);

#endif
