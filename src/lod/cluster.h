/* Joins nodes that are near each other in a list, the cheapest pairs first. */
#ifndef MOTE_LOD_CLUSTER_H
#define MOTE_LOD_CLUSTER_H

#include "lod/tree.h"

enum { MOTE_BLOCK_NODES = 4096 }; /* whose moments stay in the cache */

/* The most nodes that clustering so many can make. */
static inline uint32_t mote_most_parents(uint32_t count) {
    return count / (MOTE_FEWEST_CHILDREN - 1) + 1;
}

typedef struct mote_cluster_room mote_cluster_room;

/* Room to work in, for one thread; for mote_free. */
mote_cluster_room *mote_cluster_room_create(mote_context *context, mote_error *error);

/* Replaces a block of nodes by fewer, and returns how many: one, if it `is_last`. New nodes are
 * numbered from `first_free`. */
uint32_t mote_cluster(mote_cluster_room *room, const mote_lod_tree *tree, uint32_t *nodes,
                      uint32_t count, uint32_t first_free, bool is_last);

#endif
