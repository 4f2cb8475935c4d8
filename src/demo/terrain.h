/* The lie of the land, as functions of position. The river runs from a lake under the mountains, at
 * +y, to the island's edge, at -y. All water lies at height 0. */
#ifndef MOTE_DEMO_TERRAIN_H
#define MOTE_DEMO_TERRAIN_H

#include "demo/exact.h"

#include <mote/noise.h>

enum { MOTE_PEAKS = 17, MOTE_VILLAGES = 4 };

/* Each use of noise has its own run of seeds, with room for its octaves. */
typedef enum mote_theme {
    MOTE_THEME_LAYOUT,
    MOTE_THEME_OUTLINE,
    MOTE_THEME_WARP,
    MOTE_THEME_HILLS,
    MOTE_THEME_SPURS,
    MOTE_THEME_CRAGS,
    MOTE_THEME_FOREST,
    MOTE_THEME_FIELDS,
    MOTE_THEME_MEADOW,
    MOTE_THEME_STONE,
    MOTE_THEME_RIPPLES,
    MOTE_THEME_TREES,
    MOTE_THEME_HOUSES,
    MOTE_THEME_CLOUDS,
} mote_theme;

typedef struct mote_peak {
    vec3 summit;
    double reach;
} mote_peak;

typedef struct mote_terrain {
    uint32_t seed;
    double meander_phase[2];
    vec3 lake;
    mote_peak peaks[MOTE_PEAKS];
    vec3 villages[MOTE_VILLAGES];
} mote_terrain;

typedef struct mote_site {
    double height;           /* of the ground or the river bed */
    double shore;            /* distance from the water's edge; negative in the water */
    double forest, farmland; /* 0..1 */
} mote_site;

static inline uint32_t mote_theme_seed(const mote_terrain *terrain, mote_theme theme) {
    return terrain->seed + (uint32_t)theme * 256;
}

mote_terrain mote_terrain_make(uint32_t seed);
mote_site mote_terrain_survey(const mote_terrain *terrain, double x, double y);

/* The point of the island's edge in a direction, at height 0. It is never further out than 1. */
vec3 mote_terrain_edge(const mote_terrain *terrain, double turns);

/* The middle of the river, its direction upstream, and half its width. */
vec3 mote_river_center(const mote_terrain *terrain, double y);
vec3 mote_river_heading(const mote_terrain *terrain, double y);
double mote_river_half_width(double y);

#endif
