#ifndef MOTE_SPLAT_MORTON_H
#define MOTE_SPLAT_MORTON_H

#include <mote/context.h>

/* The indices of some finite points, along a Z-shaped curve, so that neighbours in the order are
 * neighbours in space. Point i starts at centers[i * stride]. The result is for mote_free. */
uint32_t *mote_morton_order(mote_context *context, const float *centers, size_t stride,
                            uint32_t count, mote_error *error);

#endif
