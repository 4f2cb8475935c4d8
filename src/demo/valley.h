#ifndef MOTE_DEMO_VALLEY_H
#define MOTE_DEMO_VALLEY_H

#include "splat/batch.h"

#include <mote/valley.h>

/* Streams the valley into a sink, in bounded memory. The same desc gives the same bits on every
 * platform and at any thread count. */
bool mote_valley_generate(mote_context *context, const mote_valley_desc *desc, mote_sink *sink,
                          mote_error *error);

/* The viewpoint that the valley of this seed is first shown from. */
void mote_valley_viewpoint(uint32_t seed, double eye[3], double target[3]);

#endif
