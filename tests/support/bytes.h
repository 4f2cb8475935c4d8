/* Builds the bytes of a test's input. The memory lasts until the test ends. */
#ifndef MOTE_TEST_BYTES_H
#define MOTE_TEST_BYTES_H

#include "base/error.h"

/* {0} is empty. */
typedef struct test_bytes {
    uint8_t *bytes;
    size_t size, capacity;
    const char *name;                /* for the reader, if it is to have one */
    const struct test_bytes *beside; /* named files that the reader may fetch */
    size_t beside_count;
} test_bytes;

void test_put(test_bytes *out, const void *bytes, size_t size);
void test_put_text(test_bytes *out, const char *format, ...) MOTE_PRINTF(2);

/* The lowest `size` bytes of the value, little-endian. */
void test_put_integer(test_bytes *out, uint64_t value, size_t size);

/* A gzip member and a zstd frame of stored blocks. */
void test_put_gzip(test_bytes *out, test_bytes content);
void test_put_zstd(test_bytes *out, test_bytes content);

test_bytes test_text(const char *text);

/* A copy with the first `old`, which must be there, replaced. */
test_bytes test_replace(test_bytes text, const char *old, const char *replacement);

/* A file of the shared data. Skips the test if it is not there. */
test_bytes test_data(const char *name);

#endif
