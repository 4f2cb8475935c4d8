/* The inner loop of k-means: how far a few points are from each of many centroids. */
#ifndef MOTE_SPLAT_KMEANS_SCORE_H
#define MOTE_SPLAT_KMEANS_SCORE_H

#include "splat/kmeans/kmeans.h"

enum { MOTE_TILE_POINTS = 4, MOTE_TILE_CENTROIDS = 16 };

/* A centroid in each lane. An unused lane has an infinite half_square. */
typedef struct mote_centroid_tile {
    float half_square[MOTE_TILE_CENTROIDS];
    float values[MOTE_MAX_DIMENSIONS][MOTE_TILE_CENTROIDS];
} mote_centroid_tile;

/* A score is |c|^2 / 2 - p.c, which for any one point p rises with the distance to c. */
typedef struct mote_match {
    float score;
    uint32_t centroid;
} mote_match;

/* For each point, the best match in each lane. The first among equals wins. */
typedef struct mote_lane_matches {
    float score[MOTE_TILE_POINTS][MOTE_TILE_CENTROIDS];
    int32_t tile[MOTE_TILE_POINTS][MOTE_TILE_CENTROIDS];
} mote_lane_matches;

/* Every kernel gives the same bits, since each lane sums its own products, in order. */
typedef void mote_score_kernel(const mote_point *const points[MOTE_TILE_POINTS],
                               uint32_t dimensions, const mote_centroid_tile *tiles,
                               uint32_t tile_count, mote_lane_matches *best);
mote_score_kernel mote_score_simd, mote_score_avx2;

/* The widest kernel that this processor runs. */
mote_score_kernel *mote_best_score_kernel(void);

static inline uint32_t mote_tiles_for(uint32_t centroids) {
    return (centroids + MOTE_TILE_CENTROIDS - 1) / MOTE_TILE_CENTROIDS;
}

void mote_tile_centroids(const float *centroids, uint32_t count, uint32_t dimensions,
                         mote_centroid_tile *tiles);

#endif
