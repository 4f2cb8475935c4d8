/* The tree of a lod-meta.json. Its leaves name runs of splats in chunks, one for each level. */
#ifndef MOTE_FORMAT_SOG_LOD_META_H
#define MOTE_FORMAT_SOG_LOD_META_H

#include "base/json.h"

enum { MOTE_MOST_LEVELS = 64 }; /* that a leaf has; coarser ones are left out */

typedef struct mote_lod_run {
    uint32_t level, file, offset, count;
    const char *path;
} mote_lod_run;

typedef struct mote_lod_leaf {
    double min[3], max[3]; /* zeros if it has no bound */
    uint32_t count;
    mote_lod_run runs[MOTE_MOST_LEVELS + 1]; /* from fine to coarse; none is empty */
} mote_lod_leaf;

typedef bool mote_take_leaf(void *user, const mote_lod_leaf *leaf, mote_error *error);

bool mote_lod_meta_visit(const mote_json *root, mote_take_leaf *take, void *user,
                         mote_error *error);

/* The path of a scene that is always drawn, or NULL. */
const char *mote_lod_meta_environment(const mote_json *root);

#endif
