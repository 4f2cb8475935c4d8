/* Where bytes go, and how Mote asks for the files that a file names. */
#ifndef MOTE_IO_H
#define MOTE_IO_H

#include <mote/context.h>

MOTE_BEGIN_C

/* Make it the first member of your own struct. A callback that fails fills *error, which is never
 * NULL. */
typedef struct mote_output {
    bool (*write)(struct mote_output *output, const void *bytes, size_t size, mote_error *error);
    /* Replaces the first bytes written. If it is NULL, a file whose header is known last is held in
     * memory until then: GLB, RAD, RDX, and a PLY that mote_convert writes. */
    bool (*rewrite_start)(struct mote_output *output, const void *bytes, size_t size,
                          mote_error *error);
} mote_output;

typedef struct mote_request {
    const char *path; /* below the folder of the file being loaded, with '/' and no escapes */
    uint64_t offset;
    uint64_t size; /* at most this many; 0 means to the end */
} mote_request;

/* Writes the bytes that were asked for to `output`, and returns when it has. */
typedef bool mote_fetch(void *user, const mote_request *request, mote_output *output,
                        mote_error *error);

MOTE_END_C

#endif
