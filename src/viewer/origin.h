/* Where the bytes of a streamed scene come from, on a desktop. */
#ifndef MOTE_VIEWER_ORIGIN_H
#define MOTE_VIEWER_ORIGIN_H

#include "base/builder.h"

#include <stdatomic.h>

typedef struct mote_errand {
    mote_request request; /* a path of "" is the scene's own file */
    mote_builder bytes;   /* and its failure */
    bool may_pass;
    atomic_bool is_cancelled;
} mote_errand;

/* The first member of each kind, which is one block of memory. */
typedef struct mote_origin {
    mote_context *context;
    char *name;
    /* Several threads may be in it at once. */
    void (*fetch)(struct mote_origin *origin, mote_errand *errand);
    void (*release)(struct mote_origin *origin); /* may be NULL */
} mote_origin;

/* Zeroed, but for these. */
void *mote_origin_create(mote_context *context, size_t size, const char *name, mote_error *error);
void mote_origin_destroy(mote_origin *origin);

/* A folder stands for the lod-meta.json in it, if there is one. */
mote_origin *mote_origin_on_disk(mote_context *context, const char *path, mote_error *error);

/* It takes over the bytes, unless it fails. */
mote_origin *mote_origin_in_memory(mote_context *context, const char *name, mote_buffer *bytes,
                                   mote_error *error);

#endif
