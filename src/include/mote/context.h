/* Errors, memory and threads: what every other part of Mote takes as given.
 *
 * Mote has no global state, prints nothing and never exits. A call that can fail returns false or
 * NULL and fills the mote_error that it was given, which may itself be NULL. Structs named _desc
 * are meant to be zero-initialised: zero picks the default, and so does a NULL desc.
 * Only the valley's differs. */
#ifndef MOTE_CONTEXT_H
#define MOTE_CONTEXT_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
#define MOTE_BEGIN_C extern "C" {
#define MOTE_END_C }
#else
#define MOTE_BEGIN_C
#define MOTE_END_C
#endif

MOTE_BEGIN_C

#define MOTE_VERSION "0.1.0"

typedef enum mote_status {
    MOTE_OK,
    MOTE_INVALID_ARGUMENT,
    MOTE_OUT_OF_MEMORY,
    MOTE_IO,             /* the system could not read or write */
    MOTE_UNKNOWN_FORMAT, /* not a splat file */
    MOTE_TRUNCATED,      /* the data ends early */
    MOTE_CORRUPT,        /* the data breaks its format's rules */
    MOTE_UNSUPPORTED,    /* sound data that asks for something Mote lacks */
    MOTE_LIMIT,          /* more than a stated limit, or than the device can hold */
    MOTE_CANCELLED,
    MOTE_GPU, /* no context, or the driver refused */
} mote_status;

typedef struct mote_error {
    mote_status status;
    char message[512]; /* for people, free of control characters; programs branch on status */
} mote_error;

/* Works like realloc, and frees when size is 0. Called from any thread. */
typedef struct mote_allocator {
    void *(*reallocate)(void *user, void *block, size_t size);
    void *user;
} mote_allocator;

/* An allocator and a pool of worker threads. Any thread may use it. */
typedef struct mote_context mote_context;

typedef struct mote_context_desc {
    mote_allocator allocator; /* default: the C library's */
    int threads;              /* how many share one task; default: one per core, at most 8 */
} mote_context_desc;

/* Starts no thread until there is work for one. */
mote_context *mote_context_create(const mote_context_desc *desc, mote_error *error);

/* Everything made with the context must be gone first. Ignores NULL. */
void mote_context_destroy(mote_context *context);

MOTE_END_C

#endif
