#include "splat/kmeans/kmeans_score.h"

#include "splat/kmeans/kmeans_kernel.h"

void mote_score_simd(const mote_point *const points[MOTE_TILE_POINTS], uint32_t dimensions,
                     const mote_centroid_tile *tiles, uint32_t tile_count,
                     mote_lane_matches *best) {
    score_tiles(points, dimensions, tiles, tile_count, best);
}

mote_score_kernel *mote_best_score_kernel(void) {
#ifdef __x86_64__
    if (__builtin_cpu_supports("avx2")) return mote_score_avx2;
#endif
    return mote_score_simd;
}

void mote_tile_centroids(const float *centroids, uint32_t count, uint32_t dimensions,
                         mote_centroid_tile *tiles) {
    for (size_t i = 0; i < mote_tiles_for(count) * MOTE_TILE_CENTROIDS; i++) {
        mote_centroid_tile *tile = &tiles[i / MOTE_TILE_CENTROIDS];
        float square = i < count ? 0 : INFINITY;
        for (size_t d = 0; d < dimensions; d++) {
            const float value = i < count ? centroids[i * dimensions + d] : 0;
            tile->values[d][i % MOTE_TILE_CENTROIDS] = value;
            square += value * value;
        }
        tile->half_square[i % MOTE_TILE_CENTROIDS] = square / 2;
    }
}
