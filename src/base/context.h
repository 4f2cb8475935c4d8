#ifndef MOTE_BASE_CONTEXT_H
#define MOTE_BASE_CONTEXT_H

#include <mote/context.h>

struct mote_context {
    mote_allocator allocator;
    int threads; /* how many share one task */
    struct mote_pool *pool;
};

#endif
