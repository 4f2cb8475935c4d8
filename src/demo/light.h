/* The last hour of the day: a low, warm sun, a cool sky, lamps and haze. Colours are linear until
 * they are developed. */
#ifndef MOTE_DEMO_LIGHT_H
#define MOTE_DEMO_LIGHT_H

#include "demo/dab.h"
#include "demo/map.h"

#define MOTE_SUN vec(-0.91, -0.325, 0.257) /* towards it */
#define MOTE_SUN_COLOR vec(3.8, 1.9, 0.7)
#define MOTE_LAMP_COLOR vec(1.0, 0.42, 0.1)

/* How much of each light reaches a point. */
typedef struct mote_exposure {
    double sun, sky, lamps;
} mote_exposure;

mote_exposure mote_exposure_at(const mote_map *map, vec3 at);

/* What a surface sends back. Fuzz, 0..1, is for blades and leaves, which face every way. */
vec3 mote_radiance(vec3 albedo, vec3 normal, double fuzz, mote_exposure exposure);

/* Rolls off highlights and encodes for the screen. */
vec3 mote_develop(vec3 radiance);

/* Sets the colour of a dab that has been placed, with haze for those who see it from afar. */
void mote_dab_expose(mote_dab *dab, vec3 radiance);

#endif
