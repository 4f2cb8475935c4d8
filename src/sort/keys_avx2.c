/* The key kernel again, eight lanes wide, for the x86-64 processors that can run it. */
#include "sort/keys.h"

#ifdef __x86_64__
#include <immintrin.h>
#include <math.h>
#include <string.h>

#ifdef __clang__
#pragma clang attribute push(__attribute__((target("avx2"))), apply_to = function)
#else
#pragma GCC target("avx2")
#endif

#define MOTE_SIMD_AVX2
#include "sort/keys_kernel.h"

void mote_keys_avx2(const mote_key_recipe *recipe, const mote_points *points, uint32_t first,
                    uint32_t end, uint32_t *keys) {
    wide_keys(recipe, points, first, end, keys);
}

#ifdef __clang__
#pragma clang attribute pop
#endif
#endif
