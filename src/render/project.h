/* The projection pass: every splat of a collection, through a camera, into its projected array. */
#ifndef MOTE_RENDER_PROJECT_H
#define MOTE_RENDER_PROJECT_H

#include "gpu/writer.h"
#include "render/collection.h"

#include <mote/render.h>

typedef struct mote_projector {
    mote_gpu_writer writer;
    GLuint programs[MOTE_MAX_SH_DEGREE + 1]; /* by SH degree */
} mote_projector;

mote_projector mote_projector_create(void);
void mote_projector_destroy(mote_projector *projector);

/* Makes the programs that the collection needs and the projector lacks. */
bool mote_projector_compile(mote_projector *projector, const mote_collection *collection,
                            mote_error *error);

void mote_project(const mote_projector *projector, const mote_collection *collection,
                  const mote_camera *camera);

#endif
