/* The body of the score kernels, compiled once for each width. */
#ifndef MOTE_SPLAT_KMEANS_KERNEL_H
#define MOTE_SPLAT_KMEANS_KERNEL_H

#include "base/simd.h"
#include "splat/kmeans/kmeans_score.h"

/* Eight sums fill half of the registers, and hide the time that an addition takes. */
enum { VECTORS = 2 };

static inline void keep_better(mote_floats score, int32_t tile, float *scores, int32_t *tiles) {
    const mote_floats held = mote_floats_load(scores);
    const mote_ints better = score < held;
    mote_ints from;
    memcpy(&from, tiles, sizeof from);
    from = mote_ints_select(better, mote_ints_all(tile), from);
    memcpy(tiles, &from, sizeof from);
    mote_floats_store(scores,
                      (mote_floats)mote_ints_select(better, (mote_ints)score, (mote_ints)held));
}

static inline void score_lanes(const mote_point *const points[MOTE_TILE_POINTS],
                               uint32_t dimensions, const mote_centroid_tile *tiles, int32_t tile,
                               int lane, mote_lane_matches *best) {
    mote_floats scores[MOTE_TILE_POINTS][VECTORS];
    for (int p = 0; p < MOTE_TILE_POINTS; p++) {
        for (int v = 0; v < VECTORS; v++) {
            scores[p][v] = mote_floats_load(tiles[tile].half_square + lane + v * MOTE_LANES);
        }
    }
    for (size_t d = 0; d < dimensions; d++) {
        const float *values = tiles[tile].values[d] + lane;
        for (int p = 0; p < MOTE_TILE_POINTS; p++) {
            for (int v = 0; v < VECTORS; v++) {
                scores[p][v] -= mote_floats_load(values + v * MOTE_LANES) * points[p]->values[d];
            }
        }
    }
    for (int p = 0; p < MOTE_TILE_POINTS; p++) {
        for (int v = 0; v < VECTORS; v++) {
            const int first = lane + v * MOTE_LANES;
            keep_better(scores[p][v], tile, best->score[p] + first, best->tile[p] + first);
        }
    }
}

static inline void score_tiles(const mote_point *const points[MOTE_TILE_POINTS],
                               uint32_t dimensions, const mote_centroid_tile *tiles,
                               uint32_t tile_count, mote_lane_matches *best) {
    for (int p = 0; p < MOTE_TILE_POINTS; p++) {
        for (int lane = 0; lane < MOTE_TILE_CENTROIDS; lane++) {
            best->score[p][lane] = INFINITY;
            best->tile[p][lane] = 0;
        }
    }
    for (int32_t tile = 0; tile < (int32_t)tile_count; tile++) {
        for (int lane = 0; lane < MOTE_TILE_CENTROIDS; lane += VECTORS * MOTE_LANES) {
            score_lanes(points, dimensions, tiles, tile, lane, best);
        }
    }
}

#endif
