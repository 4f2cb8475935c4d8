/* Finds the bundles of splats in a table, and reaches their words. */
#ifndef MOTE_SPLAT_BUNDLES_H
#define MOTE_SPLAT_BUNDLES_H

#include "splat/layout.h"
#include "splat/table.h"

/* As mote_table_find_splats and _sh. Write through an array only after mote_table_own. */
bool mote_splat_array_open(mote_splat_array *array, const mote_table *table, const char *name,
                           mote_error *error);
bool mote_sh_array_open(mote_sh_array *array, const mote_table *table, const char *name,
                        mote_error *error);

bool mote_bundle_has_splats(const mote_bundle *bundle);

/* Whether it is a palette or has any channel of per-splat SH. */
bool mote_bundle_has_sh(const mote_bundle *bundle);

bool mote_check_layout(mote_layout layout, mote_error *error);
bool mote_check_sh_codec(mote_sh_codec codec, mote_error *error);

/* Fills the ranges that are left out. */
mote_packed_encoding mote_packed_encoding_or(mote_packed_encoding given,
                                             const mote_packed_encoding *fallback);

const char *mote_layout_standard_name(mote_layout layout);
const char *mote_sh_standard_name(mote_sh_codec codec);

/* The bundles of a tree, its nodes' detail and labels, to add or to find. */
extern const mote_bundle mote_tree_bundle, mote_detail_bundle, mote_label_bundle;

typedef struct mote_node {
    uint32_t child_count, child_start;
} mote_node;

/* The bundle that has exactly the channels of `model`, preferably under its name; or NULL. */
const mote_bundle *mote_table_find_like(const mote_table *table, const mote_bundle *model);
bool mote_bundle_is_like(const mote_bundle *bundle, const mote_bundle *model);

#endif
