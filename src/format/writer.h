/* The writer: a sink that fits batches to what a format holds, and runs that format's encoder. Its
 * errors do not name the output. */
#ifndef MOTE_FORMAT_WRITER_H
#define MOTE_FORMAT_WRITER_H

#include "splat/batch.h"

#include <mote/write.h>

/* desc is copied, and its strings must outlive the writer. */
mote_sink *mote_writer_create(mote_context *context, const mote_write_desc *desc,
                              mote_output *output, mote_error *error);

/* Promises, before the writer begins, that its source drops no splats. */
void mote_writer_expect_all(mote_sink *sink);
uint32_t mote_writer_count(const mote_sink *sink);
void mote_writer_destroy(mote_sink *sink);

/* Before begin: asks for speed in place of compression. */
void mote_writer_hurry(mote_sink *sink);

#endif
