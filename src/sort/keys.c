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

mote_key_recipe mote_key_recipe_make(const double eye[3], const double *forward, int bits) {
    mote_key_recipe recipe = {.bits = bits};
    for (int i = 0; i < 3; i++) {
        /* Volatile, or GCC 12's vectoriser drops the rounding and every remainder is zero. */
        const volatile float rounded = (float)eye[i];
        recipe.eye[i] = rounded;
        recipe.eye_remainder[i] = (float)(eye[i] - rounded);
        recipe.forward[i] = forward ? (float)forward[i] : 0;
    }
    return recipe;
}

bool mote_key_recipes_agree(const mote_key_recipe *a, const mote_key_recipe *b) {
    double travel = 0, size = 0;
    for (int i = 0; i < 3; i++) {
        if (a->forward[i] != b->forward[i]) return false;
        travel += fabs((double)a->eye[i] - b->eye[i] + a->eye_remainder[i] - b->eye_remainder[i]);
        size += fabsf(a->eye[i]);
    }
    return a->bits == b->bits && travel <= 1e-12 * size;
}

void mote_keys_scalar(const mote_key_recipe *recipe, const mote_centers *centers, uint32_t first,
                      uint32_t end, uint32_t *keys) {
    for (uint32_t i = first; i < end; i++) {
        float offset[3];
        for (int a = 0; a < 3; a++) {
            offset[a] = centers->axis[a][i] - recipe->eye[a] - recipe->eye_remainder[a];
        }
        const float *along = is_by_depth(recipe) ? recipe->forward : offset;
        const float dot = offset[0] * along[0] + offset[1] * along[1] + offset[2] * along[2];
        keys[i] = mote_key_of(is_by_depth(recipe) ? dot : sqrtf(dot), recipe->bits);
    }
}

void mote_keys_simd(const mote_key_recipe *recipe, const mote_centers *centers, uint32_t first,
                    uint32_t end, uint32_t *keys) {
    wide_keys(recipe, centers, first, end, keys);
}

mote_key_kernel *mote_best_key_kernel(void) {
#ifdef __x86_64__
    if (__builtin_cpu_supports("avx2")) return mote_keys_avx2;
#endif
    return mote_keys_simd;
}
