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

/* A row of an affine map times a point, for floats and for vectors of them alike. */
#define ALONG(row, x, y, z) ((row)[0] * (x) + (row)[1] * (y) + (row)[2] * (z) + (row)[3])

static inline mote_ints wide_guard(const mote_key_recipe *recipe, mote_floats x, mote_floats y,
                                   mote_floats z, const uint16_t *sizes) {
    const mote_guard *guard = &recipe->guard;
    const mote_floats depth = recipe->depth_offset - z;
    uint16_t __attribute__((vector_size(2 * MOTE_LANES))) codes;
    memcpy(&codes, sizes, sizeof codes);
    const mote_floats size = (mote_floats)(__builtin_convertvector(codes, mote_uints) << 16);
    const mote_floats radius = guard->reach * size + guard->slack,
                      w = ALONG(guard->rows[2], x, y, z);
    const mote_floats across = mote_floats_abs(ALONG(guard->rows[0], x, y, z));
    const mote_floats upward = mote_floats_abs(ALONG(guard->rows[1], x, y, z));
    return (-depth < radius) &
           ((depth <= radius) | ((across - radius * fabsf(guard->rows[0][0]) <= w) &
                                 (upward - radius * fabsf(guard->rows[1][1]) <= w)));
}

static inline void wide_keys(const mote_key_recipe *shared_recipe, const mote_points *shared_points,
                             uint32_t first, uint32_t end, uint32_t *keys) {
    /* Copies, which the compiler knows that storing a key cannot change. */
    const mote_key_recipe recipe = *shared_recipe;
    const mote_points points = *shared_points;
    const key_scale scale = key_scale_for(recipe.bits);
    const uint32_t invalid = mote_invalid_key(recipe.bits);

    uint32_t i = first;
    for (; end - i >= MOTE_LANES; i += MOTE_LANES, keys += MOTE_LANES) {
        const mote_floats u = mote_floats_load(points.axis[0] + i) - recipe.origin[0];
        const mote_floats v = mote_floats_load(points.axis[1] + i) - recipe.origin[1];
        const mote_floats w = mote_floats_load(points.axis[2] + i) - recipe.origin[2];
        const mote_floats x = ALONG(recipe.to_head[0], u, v, w),
                          y = ALONG(recipe.to_head[1], u, v, w);
        const mote_floats z = ALONG(recipe.to_head[2], u, v, w);
        const mote_ints metric =
            (mote_ints)(recipe.by_depth ? recipe.depth_offset - z
                                        : mote_floats_sqrt(x * x + y * y + z * z));
        mote_ints valid = (metric >= 0) & (metric < INFINITY_BITS);
        if (recipe.guard.reach != 0) valid &= wide_guard(&recipe, x, y, z, points.size + i);
        const mote_ints clamped = mote_ints_min(mote_ints_max(metric, mote_ints_all(scale.lowest)),
                                                mote_ints_all(scale.highest));
        const mote_uints wide =
            invalid - (mote_uints)((clamped - scale.base) >> scale.shift & valid);
        memcpy(keys, &wide, sizeof wide);
    }
    mote_keys_scalar(&recipe, &points, i, end, keys);
}

#endif
