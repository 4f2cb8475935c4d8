/* Writes the rows of tables of one shape as an RDX file. */
#ifndef MOTE_FORMAT_RDX_WRITER_H
#define MOTE_FORMAT_RDX_WRITER_H

#include "base/builder.h"
#include "format/rdx/rdx.h"

typedef struct mote_rdx_writer {
    /* The caller's to fill. */
    mote_write_desc desc;
    mote_output *output;
    uint32_t chunk_rows;
    bool is_hurried;

    uint32_t written;
    mote_buffer sizes;   /* a uint32_t for each chunk */
    mote_builder chunks; /* not yet in the output */
    size_t header_room;  /* if not 0, the output begins with a header that end will replace */
} mote_rdx_writer;

/* Every call takes the same table, whose rows may have changed. Free must follow begin. */
bool mote_rdx_writer_begin(mote_rdx_writer *writer, const mote_table *table, uint32_t most_rows,
                           mote_error *error);

/* Writes the first `count` rows, which are whole chunks unless they are the last. */
bool mote_rdx_writer_put(mote_rdx_writer *writer, const mote_table *table, uint32_t count,
                         mote_error *error);
bool mote_rdx_writer_end(mote_rdx_writer *writer, const mote_table *table, mote_error *error);
void mote_rdx_writer_free(mote_rdx_writer *writer, mote_context *context);

/* How many rows keep every thread busy: a whole number of chunks. */
uint32_t mote_rdx_writer_stride(const mote_rdx_writer *writer, const mote_table *table);

/* Appends a header. `sizes` may be NULL for the longest that any chunks could make it, and the
 * JSON is padded with spaces to fill `room`. */
void mote_rdx_put_header(mote_builder *out, const mote_table *table, uint32_t count,
                         uint32_t chunk_rows, const uint32_t *sizes, size_t room);

/* The four words and the JSON, which has been built in `json`. This frees it. */
void mote_rdx_put_frame(mote_builder *out, const char *magic, mote_builder *json,
                        uint32_t payloads);

#endif
