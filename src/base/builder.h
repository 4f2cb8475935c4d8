/* Builds bytes and text in memory. A failure sticks, so one check at the end covers every put. */
#ifndef MOTE_BASE_BUILDER_H
#define MOTE_BASE_BUILDER_H

#include "base/error.h"
#include "base/memory.h"

#include <mote/io.h>

typedef struct mote_builder {
    mote_output output; /* appends to the buffer */
    mote_context *context;
    mote_buffer buffer;
    mote_error failure;
} mote_builder;

mote_builder mote_builder_make(mote_context *context);
void mote_builder_free(mote_builder *builder);
bool mote_builder_check(const mote_builder *builder, mote_error *error);

/* Checks, writes what has been built, and empties the builder. */
bool mote_builder_flush(mote_builder *builder, mote_output *output, mote_error *error);

void mote_put(mote_builder *builder, const void *bytes, size_t size);

/* The lowest `size` bytes of the value, little-endian. */
void mote_put_integer(mote_builder *builder, uint64_t value, size_t size);
void mote_put_padding(mote_builder *builder, size_t multiple, uint8_t byte);

/* Not for floats, which printf writes as the locale says. */
void mote_put_text(mote_builder *builder, const char *format, ...) MOTE_PRINTF(2);

/* Finite numbers, as JSON has them, in the fewest digits from which mote_parse_double gives the
 * value back, or else in 17. */
void mote_put_float(mote_builder *builder, float value);
void mote_put_double(mote_builder *builder, double value);

/* In quotes, with JSON's escapes. */
void mote_put_quoted(mote_builder *builder, const char *text);

#endif
