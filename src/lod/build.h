/* Stages that make a scene lighter. Each takes the leaves of any tree that its source has. */
#ifndef MOTE_LOD_BUILD_H
#define MOTE_LOD_BUILD_H

#include "lod/tree.h"
#include "splat/stage.h"

/* Holds every splat until the end, and only then begins its sink. It delivers their tree, or with a
 * `cut_size` the best flat cut of so many. */
mote_stage *mote_lod_stage(mote_context *context, uint32_t cut_size, mote_proceed proceed,
                           mote_sink *next, mote_error *error);

/* Passes on a sample of at most so many splats, as they come. It is far coarser than a cut. */
mote_stage *mote_thinning_stage(mote_context *context, uint32_t most, mote_sink *next,
                                mote_error *error);

#endif
