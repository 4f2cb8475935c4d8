/* A dab is a splat as the valley is painted: z is up, and the island's radius is about 1. */
#ifndef MOTE_DEMO_DAB_H
#define MOTE_DEMO_DAB_H

#include "demo/exact.h"
#include "splat/batch.h"

typedef struct mote_dab {
    vec3 center;
    vec3 normal; /* of unit length */
    vec3 grain;  /* roughly, the direction in which it is long */
    vec3 size;   /* standard deviations: along the grain, across it, along the normal */
    double opacity;
    vec3 color; /* sRGB-encoded */
    /* Added in full to the colour seen when looking along the unit axis, and not at all against it.
     * Each SH degree narrows the lobe. */
    vec3 sheen, sheen_axis;
} mote_dab;

/* From the painter's space to the cloud's, where -y is up. */
vec3 mote_dab_to_cloud(vec3 point);

/* Appends a row. At SH degree 0 the colour is the one seen from the eye. */
void mote_dab_store(mote_batch *batch, const mote_dab *dab, vec3 eye);

#endif
