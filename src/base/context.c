#include "base/context.h"

#include "base/error.h"
#include "base/jobs.h"
#include "base/memory.h"

#include <stdlib.h>
#include <unistd.h>

enum { MAX_DEFAULT_THREADS = 8 };

static void *system_reallocate(void *user, void *block, size_t size) {
    (void)user;
    if (size > 0) return realloc(block, size);
    free(block);
    return NULL;
}

static int default_threads(void) {
    const long cores = sysconf(_SC_NPROCESSORS_ONLN);
    return cores < 1 ? 1 : cores > MAX_DEFAULT_THREADS ? MAX_DEFAULT_THREADS : (int)cores;
}

mote_context *mote_context_create(const mote_context_desc *desc, mote_error *error) {
    mote_context settings = {0};
    if (desc) settings = (mote_context){.allocator = desc->allocator, .threads = desc->threads};
    if (settings.threads < 0 || settings.threads > MOTE_MAX_THREADS) {
        mote_error_set(error, MOTE_INVALID_ARGUMENT, "threads must be 0 to %d, not %d",
                       MOTE_MAX_THREADS, settings.threads);
        return NULL;
    }
    if (!settings.allocator.reallocate) settings.allocator.reallocate = system_reallocate;
    if (settings.threads == 0) settings.threads = default_threads();

    mote_context *context = MOTE_NEW(&settings, mote_context, error);
    if (!context) return NULL;
    *context = settings;
    context->pool = mote_pool_create(context, error);
    if (context->pool) return context;
    mote_free(&settings, context);
    return NULL;
}

void mote_context_destroy(mote_context *context) {
    if (!context) return;
    mote_pool_destroy(context, context->pool);
    mote_context last_use = *context;
    mote_free(&last_use, context);
}
