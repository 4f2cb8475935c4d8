/* Where writers put their bytes. */
#ifndef MOTE_BASE_OUTPUT_H
#define MOTE_BASE_OUTPUT_H

#include <mote/context.h>

/* The first member of each kind of output. */
typedef struct mote_output {
    bool (*write)(struct mote_output *output, const void *bytes, size_t size, mote_error *error);
} mote_output;

#endif
