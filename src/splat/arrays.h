/* All that a table holds of its splats, and the way between that and batches. */
#ifndef MOTE_SPLAT_ARRAYS_H
#define MOTE_SPLAT_ARRAYS_H

#include "splat/bundles.h"
#include "splat/tree.h"

typedef struct mote_arrays {
    mote_splat_array splats;
    mote_sh_array sh; /* of degree 0 if there is none */
    uint16_t *labels; /* if set, sh is a palette */
    mote_node *nodes; /* NULL without a tree */
    uint8_t *details; /* of the nodes, or NULL */
} mote_arrays;

/* `palette` may be NULL, and labels then go unused. */
bool mote_arrays_open(mote_arrays *arrays, const mote_table *table, const mote_table *palette,
                      mote_error *error);

/* Opens a palette, and gives the table's labels once they are known to lie within it. */
uint16_t *mote_palette_open(mote_sh_array *array, const mote_table *table,
                            const mote_table *palette, mote_error *error);

/* Fills as many rows as the batch's count says, with the parts that its degree and flags ask for.
 * The degree must be 0 or the arrays' own. */
void mote_arrays_load(const mote_arrays *arrays, uint32_t first, mote_batch *batch);

/* Passes the table's nodes through a check, by way of a batch that it leaves empty. */
bool mote_arrays_check_nodes(const mote_table *table, const mote_arrays *arrays,
                             mote_tree_check *check, mote_batch *batch, mote_error *error);

/* A table of no rows, with the bundles for splats such as `info` describes. */
mote_table *mote_table_for_batches(mote_context *context, const mote_info *info,
                                   const mote_splat_bundle *splats, mote_sh_codec codec,
                                   mote_error *error);

/* Fills new rows of such a table, and its labels if it has them. */
bool mote_table_append_batch(mote_table *table, const mote_batch *batch, mote_error *error);

#endif
