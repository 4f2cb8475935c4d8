/* The score kernel again, eight lanes wide, for the x86-64 processors that can run it. */
#include "splat/kmeans/kmeans_score.h"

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
#include "splat/kmeans/kmeans_kernel.h"

void mote_score_avx2(const mote_point *const points[MOTE_TILE_POINTS], uint32_t dimensions,
                     const mote_centroid_tile *tiles, uint32_t tile_count,
                     mote_lane_matches *best) {
    score_tiles(points, dimensions, tiles, tile_count, best);
}

#ifdef __clang__
#pragma clang attribute pop
#endif
#endif
