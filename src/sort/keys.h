/* Sort keys: small for far splats and large for near ones, so that rising order is back to front.
 *
 * A key is cut from the float bits of the metric, so its precision is relative, and one far splat
 * costs the near ones nothing. 16 bits resolve 0.1%, 24 bits 0.0015%, and 32 bits are exact.
 * glsl/keys.glsl makes the same keys. */
#ifndef MOTE_SORT_KEYS_H
#define MOTE_SORT_KEYS_H

#include "base/affine.h"
#include "sort/points.h"

/* All ones: the metric is not finite, or the splat is beyond the guard, or behind the eye in a sort
 * by depth. A sort leaves it out, and no valid key shares its top byte. */
static inline uint32_t mote_invalid_key(int bits) {
    return UINT32_MAX >> (32 - bits);
}

uint32_t mote_key_of(float metric, int bits);

/* The view, widened: a splat is kept if its sphere may show in it. */
typedef struct mote_guard {
    float rows[3][4]; /* from the head's space to clip x, clip y and the widened w */
    float reach;      /* a sphere's radius for each unit of size; 0 is no guard */
    float slack;      /* added to every radius */
} mote_guard;

typedef struct mote_key_recipe {
    float origin[3];     /* near the head; subtracted first, to keep a far scene's precision */
    float to_head[3][4]; /* rows */
    int bits;            /* 16, 24 or 32 */
    bool by_depth;
    float depth_offset; /* added to each depth */
    mote_guard guard;
} mote_key_recipe;

/* By distance, and with no guard. */
mote_key_recipe mote_key_recipe_make(mote_affine to_head, int bits);

/* Splits a map so that floats can apply it: p becomes *map applied to p - the result. */
mote_vec3 mote_split_off_origin(mote_affine *map);

/* Fills keys[0] on, from the points `first` up to `end`. Every kernel gives the same bits. */
typedef void mote_key_kernel(const mote_key_recipe *recipe, const mote_points *points,
                             uint32_t first, uint32_t end, uint32_t *keys);
mote_key_kernel mote_keys_scalar, mote_keys_simd, mote_keys_avx2;

/* The widest kernel that this processor runs. */
mote_key_kernel *mote_best_key_kernel(void);

#endif
