/* Sort keys: small for far splats and large for near ones, so that rising order is back to front.
 *
 * A key is cut from the float bits of the metric, so its precision is relative, and one far splat
 * costs the near ones nothing. 16 bits resolve 0.1%, 24 bits 0.0015%, and 32 bits are exact. */
#ifndef MOTE_SORT_KEYS_H
#define MOTE_SORT_KEYS_H

#include <stdbool.h>
#include <stdint.h>

/* All ones: the metric is not finite, or the splat is behind the eye in a sort by depth. It sorts
 * last, and no valid key shares its top byte. */
static inline uint32_t mote_invalid_key(int bits) {
    return UINT32_MAX >> (32 - bits);
}

uint32_t mote_key_of(float metric, int bits);

typedef struct mote_key_recipe {
    float eye[3], eye_remainder[3]; /* together, the eye in double precision */
    float forward[3];               /* all zero to sort by distance */
    int bits;                       /* 16, 24 or 32 */
} mote_key_recipe;

/* forward is a unit vector to sort by depth along, or NULL to sort by distance. */
mote_key_recipe mote_key_recipe_make(const double eye[3], const double *forward, int bits);

/* Whether they differ by no more than the rounding of a camera that turns on the spot. */
bool mote_key_recipes_agree(const mote_key_recipe *a, const mote_key_recipe *b);

/* Splat centres, a plane for each axis. A NaN makes a splat's key invalid. */
typedef struct mote_centers {
    float *axis[3];
    uint32_t count;
} mote_centers;

/* Fills keys[first] to keys[end - 1]. Every kernel gives the same bits. */
typedef void mote_key_kernel(const mote_key_recipe *recipe, const mote_centers *centers,
                             uint32_t first, uint32_t end, uint32_t *keys);
mote_key_kernel mote_keys_scalar, mote_keys_simd, mote_keys_avx2;

/* The widest kernel that this processor runs. */
mote_key_kernel *mote_best_key_kernel(void);

#endif
