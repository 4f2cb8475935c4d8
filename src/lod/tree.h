/* A level-of-detail tree while it is built. Its nodes are rows of floats: first the leaves, as they
 * came, and then, with gaps, the nodes that stand for several others. */
#ifndef MOTE_LOD_TREE_H
#define MOTE_LOD_TREE_H

#include "base/rows.h"
#include "splat/batch.h"

/* A cluster becomes a node once it has the fewest children. Larger families make a smaller file,
 * and coarser steps between cuts. */
enum { MOTE_FEWEST_CHILDREN = 3, MOTE_MOST_CHILDREN = 2 * (MOTE_FEWEST_CHILDREN - 1) };

typedef struct mote_family {
    uint32_t count, children[MOTE_MOST_CHILDREN];
    float weight; /* opacity times area, summed over its leaves */
    /* What each splat that its children add is worth: a squared difference in colour, times an
     * area. It is more than any child's. */
    float error;
} mote_family;

typedef struct mote_lod_tree {
    mote_context *context;
    mote_rows rows;     /* a batch's columns, then any PBR, and last the excess opacity */
    mote_rows families; /* of the nodes after the leaves */
    uint32_t leaf_count, root;
} mote_lod_tree;

static inline size_t mote_lod_width(const mote_lod_tree *tree) {
    return tree->rows.row_size / sizeof(float);
}

static inline float *mote_lod_row(const mote_lod_tree *tree, uint32_t node) {
    return mote_rows_at(&tree->rows, node);
}

/* NULL for a leaf. */
static inline mote_family *mote_lod_family(const mote_lod_tree *tree, uint32_t node) {
    return node < tree->leaf_count ? NULL : mote_rows_at(&tree->families, node - tree->leaf_count);
}

/* Hears of the share that is done, and fails to cancel. */
typedef struct mote_proceed {
    bool (*ask)(void *user, float fraction, mote_error *error);
    void *user;
} mote_proceed;

/* ---- grow.c ---- */

/* Builds the tree over its leaves, of which there is at least one. */
bool mote_lod_grow(mote_lod_tree *tree, mote_proceed proceed, mote_error *error);

/* Room for more nodes, which have no children yet. */
bool mote_lod_reserve(mote_lod_tree *tree, uint32_t count, mote_error *error);

/* ---- arrange.c ---- */

/* Each gives nodes, for mote_free, in which neighbours in the list are neighbours in space. */

/* All of them, coarse to fine. The root is first, and siblings are adjacent and after their parent.
 * (*starts)[node - leaf_count] is where a node's children are. */
uint32_t *mote_lod_arrange(const mote_lod_tree *tree, uint32_t *count, uint32_t **starts,
                           mote_error *error);

/* The best cut of exactly `count`, which is at most the number of leaves. */
uint32_t *mote_lod_cut(mote_lod_tree *tree, uint32_t count, mote_error *error);

#endif
