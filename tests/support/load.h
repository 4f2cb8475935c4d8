/* Runs the reader over a file in memory, and the checks that every format must pass. */
#ifndef MOTE_TEST_LOAD_H
#define MOTE_TEST_LOAD_H

#include "splat/batch.h"
#include "support/bytes.h"

typedef struct test_extras {
    float pbr[MOTE_PBR_COLUMNS];
    float excess;
    uint32_t child_start, child_count;
} test_extras;

/* What a reader delivered. The memory lasts until the test ends. */
typedef struct test_splats {
    mote_info info;
    float *values;        /* row after row */
    test_extras *extras;  /* zeros for the parts that are not there */
    const char *warnings; /* a line each */
} test_splats;

/* The values of one splat, indexed by the columns of splat/batch.h. */
float *test_row(const test_splats *splats, uint32_t index);

enum { TEST_SKIP_SH = 1, TEST_KEEP_TREE = 2 };

/* These fail the test if the file is refused. */
test_splats test_load(test_bytes file);
test_splats test_load_with(test_bytes file, int options);

/* A file of the shared data, with the files beside it. Skips the test if it is not there. */
test_splats test_load_data(const char *name);

/* Serves file->beside, with the file as `user`. */
mote_fetch test_fetch;

/* Loads a cloud and releases it. For CHECK_FAILS: a refusal fills test_error. */
bool test_loads(test_bytes file);

/* A change to a file's text, and how the file must then be refused. */
typedef struct test_tampering {
    const char *old, *new;
    mote_status status;
    const char *words;
} test_tampering;

/* The same count, SH degree and values, bit for bit. */
void test_check_same_splats(const test_splats *actual, const test_splats *expected);

/* Pieces of 1, 7 and random sizes, of a stream of unknown length, give what the whole file does. */
void test_check_any_pieces(test_bytes file);

/* Skipping SH changes nothing else, and records the degree. */
void test_check_skipping_sh(test_bytes file);

/* Whether or not its length is known. The time grows with the square of the size. */
void test_check_prefixes_are_refused(test_bytes file);

/* Fails each allocation in turn. The harness finds what leaks. */
void test_check_allocation_failures(test_bytes file);

/* Copies with a few bytes changed give a sound cloud or a refusal that blames the data. */
void test_check_mutations(test_bytes file, int rounds);

#endif
