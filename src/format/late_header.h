/* For a file whose header is known only after its body. If the output can rewrite its start, the
 * body goes straight out behind a blank; otherwise it is held until the end. */
#ifndef MOTE_FORMAT_LATE_HEADER_H
#define MOTE_FORMAT_LATE_HEADER_H

#include "base/bytes.h"
#include "base/memory.h"
#include "format/encoder.h"

/* Starts as {0}. Free `held` when done. */
typedef struct mote_late_header {
    size_t size;
    bool is_out;
    mote_buffer held;
} mote_late_header;

bool mote_late_header_reserve(mote_late_header *header, const mote_encoding *encoding, size_t size,
                              mote_error *error);

/* In place of that, for a header that is known after all. Nothing is then held or rewritten. */
bool mote_late_header_write_now(mote_late_header *header, const mote_encoding *encoding,
                                mote_span bytes, mote_error *error);
bool mote_late_header_write_body(mote_late_header *header, const mote_encoding *encoding,
                                 mote_span bytes, mote_error *error);

/* `bytes` has the size that was reserved. */
bool mote_late_header_finish(const mote_late_header *header, const mote_encoding *encoding,
                             const uint8_t *bytes, mote_error *error);

#endif
