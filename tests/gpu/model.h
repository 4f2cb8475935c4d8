/* Splats as plain numbers: what the tests describe, and the reference draws. */
#ifndef MOTE_TEST_MODEL_H
#define MOTE_TEST_MODEL_H

#include "splat/batch.h"

typedef struct model_splat {
    double center[3], scale[3];
    double rotation[4]; /* x, y, z, w; all zero is no turn */
    double color[3], opacity;
    double sh[MOTE_MAX_SH_COEFFICIENTS][3];
} model_splat;

typedef struct model {
    model_splat *splats;
    uint32_t count;
    int sh_degree;
    bool antialiased;
} model;

/* Round splats of one colour at the origin, for the caller to change. */
model model_of_balls(uint32_t count, double scale, double opacity);

/* Splats of every shape and colour, in the cube from -1 to 1. */
model model_at_random(uint32_t count, int sh_degree);

void model_paint(model_splat *splat, double red, double green, double blue);

/* The caller releases it. */
mote_cloud *model_to_cloud(const model *scene);

/* The same in any layout. This way also takes an opacity above 1. */
mote_cloud *model_to_layout(const model *scene, mote_layout layout);

/* The splats as a cloud has stored them, rounding and all. It has no palette. */
model model_of_cloud(const mote_cloud *cloud);

#endif
