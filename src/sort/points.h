/* What the sort knows of each splat: its centre, a plane for each axis, and its size. */
#ifndef MOTE_SORT_POINTS_H
#define MOTE_SORT_POINTS_H

#include "splat/layout.h"

enum { MOTE_BOX_POINTS = 512 };

/* Around the centres of so many points in a row. */
typedef struct mote_box {
    float least[3], most[3];
    uint16_t size; /* the largest */
} mote_box;

typedef struct mote_points {
    float *axis[3];  /* NaN for a splat with no opacity */
    uint16_t *size;  /* the upper half of a float that is at least the largest standard deviation */
    mote_box *boxes; /* or NULL; each is set once all its points are */
} mote_points;

bool mote_points_create(mote_points *points, mote_context *context, uint32_t count,
                        mote_error *error);
void mote_points_destroy(mote_points *points, mote_context *context);

/* Point `first` and those after it become `count` splats from `from` on. */
void mote_points_fill(const mote_points *points, uint32_t first, const mote_splat_array *splats,
                      uint32_t from, uint32_t count);

/* Sets the boxes that these points complete. Filling does so itself. */
void mote_points_enclose(const mote_points *points, uint32_t first, uint32_t count);

#endif
