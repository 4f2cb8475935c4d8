/* RDX files for tests: built by hand with stored gzip blocks, or by the writer. */
#ifndef MOTE_TEST_RDX_H
#define MOTE_TEST_RDX_H

#include "support/tables.h"

#include <mote/rdx.h>

/* The header's JSON has `head` before its list of chunks, which holds the one chunk's size. */
test_bytes test_rdx_by_hand(const char *head, test_bytes chunk);

/* Each payload is given as rows of `element_size` bytes. */
test_bytes test_rdx_chunk_by_hand(const char *json, const test_bytes *payloads, uint32_t count,
                                  size_t element_size);

typedef enum test_rdx_form { TEST_RDX_PIPED, TEST_RDX_REWRITTEN, TEST_RDX_SET } test_rdx_form;

/* "scene.rdx", in chunks of 4096 rows. A set's chunks lie beside it. */
test_bytes test_rdx_write(const mote_table *table, test_rdx_form form);

#endif
