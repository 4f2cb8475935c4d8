/* The gpu sort mode: one compute pass makes words and keys, the GPU sorts, and the draw is
 * indirect. All the views of a renderer take turns with one set of arrays. A build for the web has
 * gpu_mode_absent.c in place of gpu_mode.c. */
#ifndef MOTE_RENDER_GPU_MODE_H
#define MOTE_RENDER_GPU_MODE_H

#include "render/view.h"

/* Projects and sorts the view's collection, unless the arrays hold just that. */
bool mote_gpu_mode_prepare(mote_view *view, mote_shot shot, mote_error *error);

/* Points a drawing at the arrays. If another view has had them since, it projects again. */
bool mote_gpu_mode_drawing(mote_view *view, mote_drawing *drawing);

void mote_gpu_mode_close(mote_renderer *renderer);

#endif
