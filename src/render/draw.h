/* The draw: one instanced, indexed call that blends the projected splats in order. */
#ifndef MOTE_RENDER_DRAW_H
#define MOTE_RENDER_DRAW_H

#include "render/order.h"

#include <mote/render.h>

typedef struct mote_drawer {
    GLuint program, vertex_array, indices;
} mote_drawer;

/* Starts as zeros. Destroy it after a failure too. */
bool mote_drawer_create(mote_drawer *drawer, mote_context *context, mote_error *error);
void mote_drawer_destroy(mote_drawer *drawer);

void mote_draw(const mote_drawer *drawer, const mote_order *order, const mote_camera *camera);

#endif
