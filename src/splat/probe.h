/* A sink that stops its source as soon as it has the info. */
#ifndef MOTE_SPLAT_PROBE_H
#define MOTE_SPLAT_PROBE_H

#include "splat/batch.h"

typedef struct mote_probe {
    mote_sink sink;
    mote_info info;
    bool has_answer;
} mote_probe;

mote_probe mote_probe_make(void);

#endif
