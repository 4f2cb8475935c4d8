/* A half-float frame, for colours above 1, and the tone mapping that brings them down.
 *
 *     mote_hdr_begin(hdr, width, height, &error);
 *     draw meshes and splats;
 *     mote_hdr_end(hdr, NULL);
 */
#ifndef MOTE_HDR_H
#define MOTE_HDR_H

#include <mote/scene.h>

MOTE_BEGIN_C

typedef struct mote_hdr mote_hdr;

/* In linear light. Below knee times headroom nothing changes; above, colours ease towards the
 * headroom, and beyond it towards white. */
typedef struct mote_tone {
    float exposure, headroom, knee, whiten;
} mote_tone;

#define MOTE_DEFAULT_TONE                                                                          \
    { 1, 1, 0.75F, 0.5F }

mote_hdr *mote_hdr_create(mote_device *device, mote_error *error);
void mote_hdr_destroy(mote_hdr *hdr);

/* Binds the frame, transparent and with a cleared depth buffer, sets the viewport and turns the
 * scissor test off. Fails where the context cannot draw into half floats. */
bool mote_hdr_begin(mote_hdr *hdr, int width, int height, mote_error *error);

/* Brings back the earlier framebuffer, viewport and scissor test, and blends the tone-mapped frame
 * over them. `tone` may be NULL. */
void mote_hdr_end(mote_hdr *hdr, const mote_tone *tone);

MOTE_END_C

#endif
