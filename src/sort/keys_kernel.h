/* The SIMD key kernel, written once and compiled for each instruction set. */
#ifndef MOTE_SORT_KEYS_KERNEL_H
#define MOTE_SORT_KEYS_KERNEL_H

#include "base/simd.h"
#include "sort/keys.h"

enum { INFINITY_BITS = 0x7F800000 };

/* key = invalid - ((clamp(metric's bits, lowest, highest) - base) >> shift) */
typedef struct key_scale {
    int32_t lowest, highest, base;
    int shift;
} key_scale;

/* 16 bits span 2^-32 to 2^32. Clamping from below keeps valid keys out of the invalid top byte. */
static inline key_scale key_scale_for(int bits) {
    if (bits == 16) return (key_scale){(95 << 23) + (1 << 21), (159 << 23) - 1, 95 << 23, 13};
    if (bits == 24) return (key_scale){1 << 23, INFINITY_BITS, 0, 7};
    return (key_scale){1 << 24, INFINITY_BITS, 0, 0};
}

static inline bool is_by_depth(const mote_key_recipe *recipe) {
    return recipe->forward[0] != 0 || recipe->forward[1] != 0 || recipe->forward[2] != 0;
}

static inline void wide_keys(const mote_key_recipe *shared_recipe, const mote_centers *centers,
                             uint32_t first, uint32_t end, uint32_t *keys) {
    /* Copies, which the compiler knows that storing a key cannot change. */
    const mote_key_recipe recipe = *shared_recipe;
    const float *xs = centers->axis[0], *ys = centers->axis[1], *zs = centers->axis[2];
    const key_scale scale = key_scale_for(recipe.bits);
    const uint32_t invalid = mote_invalid_key(recipe.bits);
    const bool by_depth = is_by_depth(&recipe);

    uint32_t i = first;
    for (; end - i >= MOTE_LANES; i += MOTE_LANES) {
        const mote_floats x = mote_floats_load(xs + i) - recipe.eye[0] - recipe.eye_remainder[0];
        const mote_floats y = mote_floats_load(ys + i) - recipe.eye[1] - recipe.eye_remainder[1];
        const mote_floats z = mote_floats_load(zs + i) - recipe.eye[2] - recipe.eye_remainder[2];
        const mote_ints metric =
            (mote_ints)(by_depth
                            ? x * recipe.forward[0] + y * recipe.forward[1] + z * recipe.forward[2]
                            : mote_floats_sqrt(x * x + y * y + z * z));
        const mote_ints valid = (metric >= 0) & (metric < INFINITY_BITS);
        const mote_ints clamped = mote_ints_min(mote_ints_max(metric, mote_ints_all(scale.lowest)),
                                                mote_ints_all(scale.highest));
        const mote_uints wide =
            invalid - (mote_uints)((clamped - scale.base) >> scale.shift & valid);
        memcpy(keys + i, &wide, sizeof wide);
    }
    mote_keys_scalar(&recipe, centers, i, end, keys);
}

#endif
