/* The valley: a scene made by code, to show and to measure with when there is no file. */
#ifndef MOTE_VALLEY_H
#define MOTE_VALLEY_H

#include <mote/cloud.h>

MOTE_BEGIN_C

#define MOTE_VALLEY_MIN_SPLATS 10000u
#define MOTE_VALLEY_MAX_SPLATS 40000000u

/* Here 0 is a real seed and a real degree, so start from mote_valley_defaults. */
typedef struct mote_valley_desc {
    uint32_t splats;
    uint32_t seed;
    int sh_degree;
} mote_valley_desc;

/* A million splats, seed 1, and SH degree 1, the lowest at which the water glints. */
mote_valley_desc mote_valley_defaults(void);

/* Exactly desc->splats splats: an island 20 units across, about the origin, with -y up. One desc
 * gives the same cloud at any thread count. A NULL desc means the defaults. */
mote_cloud *mote_valley_create(mote_context *context, const mote_valley_desc *desc,
                               mote_error *error);

MOTE_END_C

#endif
