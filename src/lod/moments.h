/* A splat, or several as one, by its moments: a weight, a mean and a covariance. */
#ifndef MOTE_LOD_MOMENTS_H
#define MOTE_LOD_MOMENTS_H

#include "base/simd.h"
#include "lod/tree.h"

enum {
    MOTE_MEAN = 0,    /* x, y, z */
    MOTE_MEAN_DC = 3, /* r, g, b */
    /* The covariance's trace. It beats the true area, since a thin splat is drawn with some width.
     */
    MOTE_AREA = 6,
    MOTE_COVARIANCE, /* xx, yy, zz, xy, yz, zx */
    MOTE_WEIGHT = MOTE_COVARIANCE + 6,
    MOTE_MOMENTS,
};

/* Those of a splat in each lane. */
typedef struct mote_moments {
    mote_floats of[MOTE_MOMENTS];
} mote_moments;

/* Gives the error of drawing the two as one. Colours that differ cost the most, since a surface
 * stays covered however its splats are shaped, and in a dense cluster less shows. The factors are
 * fitted to the PSNR of scans. */
__attribute__((always_inline)) static inline mote_floats
mote_moments_merge(const mote_moments *a, const mote_moments *b, mote_moments *both) {
    static const float COLOR_PER_DC = (float)(MOTE_SH_C0 * MOTE_SH_C0);
    static const float LEAST_CONTRAST = 3e-4F, GROWTH = 0.02F, HIDING = 0.5F;
    const mote_floats weight = a->of[MOTE_WEIGHT] + b->of[MOTE_WEIGHT], per_weight = 1 / weight;
    const mote_floats share = b->of[MOTE_WEIGHT] * per_weight,
                      rest = a->of[MOTE_WEIGHT] * per_weight;
    const mote_floats mix = share * rest;
    mote_floats gap[MOTE_WEIGHT], contrast = {0}, spread = {0};
#pragma GCC unroll 13
    for (int i = 0; i < MOTE_WEIGHT; i++) {
        gap[i] = b->of[i] - a->of[i];
        both->of[i] = rest * a->of[i] + share * b->of[i];
    }
#pragma GCC unroll 3
    for (int i = 0; i < 3; i++) {
        both->of[MOTE_MEAN + i] = a->of[i] + share * gap[i]; /* exact far from the origin */
        both->of[MOTE_COVARIANCE + i] += mix * (gap[i] * gap[i]);
        both->of[MOTE_COVARIANCE + 3 + i] += mix * gap[i] * gap[(i + 1) % 3];
        spread += gap[i] * gap[i];
        contrast += gap[MOTE_MEAN_DC + i] * gap[MOTE_MEAN_DC + i];
    }
    const mote_floats growth = mix * spread / both->of[MOTE_AREA];
    const mote_floats area = both->of[MOTE_AREA] += mix * spread;
    both->of[MOTE_WEIGHT] = weight;
    return weight *
           (mix * (COLOR_PER_DC * contrast + LEAST_CONTRAST) * (1 + growth) + GROWTH * growth) *
           (area / (area + HIDING * weight));
}

mote_moments mote_moments_of_nodes(const mote_lod_tree *tree, const uint32_t nodes[MOTE_LANES]);

/* Fills the rows of the first `count` nodes, whose families are set. `weights` are the children's.
 */
void mote_moments_make_nodes(const mote_lod_tree *tree, const mote_moments *moments,
                             const uint32_t *nodes, float (*weights)[MOTE_MOST_CHILDREN],
                             int count);

#endif
