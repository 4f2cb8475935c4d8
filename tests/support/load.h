/* Runs the reader over a file in memory, and the checks that every format must pass. */
#ifndef MOTE_TEST_LOAD_H
#define MOTE_TEST_LOAD_H

#include "splat/batch.h"
#include "support/bytes.h"

/* What a reader delivered. The memory lasts until the test ends. */
typedef struct test_splats {
    mote_info info;
    const float *values;  /* row after row */
    const char *warnings; /* a line each */
} test_splats;

/* The values of one splat, indexed by the columns of splat/batch.h. */
const float *test_row(const test_splats *splats, uint32_t index);

/* Fails the test if the file is refused. */
test_splats test_load(test_bytes file);

/* Loads a cloud and releases it. For CHECK_FAILS: a refusal fills test_error. */
bool test_loads(test_bytes file);

/* The same count, SH degree and values, bit for bit. */
void test_check_same_splats(const test_splats *actual, const test_splats *expected);

/* Pieces of 1, 7 and random sizes, of a stream of unknown length, give what the whole file does. */
void test_check_any_pieces(test_bytes file);

/* Whether or not its length is known. The time grows with the square of the size. */
void test_check_prefixes_are_refused(test_bytes file);

/* Fails each allocation in turn. The harness finds what leaks. */
void test_check_allocation_failures(test_bytes file);

/* Copies with a few bytes changed give a sound cloud or a refusal that blames the data. */
void test_check_mutations(test_bytes file, int rounds);

#endif
