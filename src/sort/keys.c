#include "sort/keys.h"

#include "base/bytes.h"
#include "base/memory.h"
#include "sort/keys_kernel.h"

uint32_t mote_key_of(float metric, int bits) {
    const key_scale scale = key_scale_for(bits);
    if (mote_float_bits(metric) >= INFINITY_BITS) return mote_invalid_key(bits);
    const int32_t unclamped = (int32_t)mote_float_bits(metric);
    const int32_t clamped = MOTE_MIN(MOTE_MAX(unclamped, scale.lowest), scale.highest);
    return mote_invalid_key(bits) - (uint32_t)((clamped - scale.base) >> scale.shift);
}

static double rounded_to_float(double value) {
    /* Volatile, or GCC 12's vectoriser drops the rounding. */
    const volatile float rounded = fabs(value) < 1e30 ? (float)value : 0;
    return rounded;
}

mote_vec3 mote_split_off_origin(mote_affine *map) {
    const mote_vec3 exact = mote_affine_invert(*map).offset;
    const mote_vec3 origin = {rounded_to_float(exact.x), rounded_to_float(exact.y),
                              rounded_to_float(exact.z)};
    map->offset = mote_affine_apply(*map, origin);
    return origin;
}

mote_key_recipe mote_key_recipe_make(mote_affine to_head, int bits) {
    mote_key_recipe recipe = {.bits = bits};
    double origin[3], offset[3];
    mote_vec3_store(origin, mote_split_off_origin(&to_head));
    mote_vec3_store(offset, to_head.offset);
    for (int row = 0; row < 3; row++) {
        recipe.origin[row] = (float)origin[row];
        for (int column = 0; column < 4; column++) {
            recipe.to_head[row][column] =
                (float)(column < 3 ? to_head.linear.at[row][column] : offset[row]);
        }
    }
    return recipe;
}

static bool is_within_guard(const mote_key_recipe *recipe, float x, float y, float z, float size) {
    const mote_guard *guard = &recipe->guard;
    const float depth = recipe->depth_offset - z;
    const float radius = guard->reach * size + guard->slack, w = ALONG(guard->rows[2], x, y, z);
    return -depth < radius &&
           (depth <= radius ||
            (fabsf(ALONG(guard->rows[0], x, y, z)) - radius * fabsf(guard->rows[0][0]) <= w &&
             fabsf(ALONG(guard->rows[1], x, y, z)) - radius * fabsf(guard->rows[1][1]) <= w));
}

void mote_keys_scalar(const mote_key_recipe *recipe, const mote_points *points, uint32_t first,
                      uint32_t end, uint32_t *keys) {
    for (uint32_t i = first; i < end; i++) {
        const float u = points->axis[0][i] - recipe->origin[0];
        const float v = points->axis[1][i] - recipe->origin[1];
        const float w = points->axis[2][i] - recipe->origin[2];
        const float x = ALONG(recipe->to_head[0], u, v, w), y = ALONG(recipe->to_head[1], u, v, w);
        const float z = ALONG(recipe->to_head[2], u, v, w);
        const float metric =
            recipe->by_depth ? recipe->depth_offset - z : sqrtf(x * x + y * y + z * z);
        const bool is_kept =
            recipe->guard.reach == 0 ||
            is_within_guard(recipe, x, y, z, mote_bits_float((uint32_t)points->size[i] << 16));
        *keys++ = mote_key_of(is_kept ? metric : NAN, recipe->bits);
    }
}

void mote_keys_simd(const mote_key_recipe *recipe, const mote_points *points, uint32_t first,
                    uint32_t end, uint32_t *keys) {
    wide_keys(recipe, points, first, end, keys);
}

mote_key_kernel *mote_best_key_kernel(void) {
#ifdef __x86_64__
    if (__builtin_cpu_supports("avx2")) return mote_keys_avx2;
#endif
    return mote_keys_simd;
}
