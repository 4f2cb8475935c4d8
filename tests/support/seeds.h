/* The files that the tests build are where the fuzzers start. */
#ifndef MOTE_TEST_SEEDS_H
#define MOTE_TEST_SEEDS_H

#include "support/bytes.h"

/* If $MOTE_SEEDS names a folder, saves a small file there as an input of tests/fuzz/reader.c. */
void test_keep_seed(test_bytes file);

#endif
