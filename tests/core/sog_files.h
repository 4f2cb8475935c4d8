/* Builds SOG's files byte by byte, with no help from the writer. */
#ifndef MOTE_TEST_SOG_FILES_H
#define MOTE_TEST_SOG_FILES_H

#include "base/memory.h"
#include "format/sog/sog.h"
#include "support/load.h"

/* Lossless, with every byte as a literal. Without pixels it is black, and a few bytes long. */
test_bytes test_webp(mote_image image);

enum { ZIP_DEFLATED = 1, ZIP_DESCRIPTORS = 2, ZIP_64 = 4, ZIP_COMMENTED = 8 };

/* Each name gets `folder` put before it. */
test_bytes test_zip(const test_bytes *files, size_t count, const char *folder, int options);

typedef struct test_sog {
    int version, sh_degree;
    uint32_t count, palette_size;
    mote_image images[MOTE_SOG_IMAGES];
    test_bytes meta;
} test_sog;

/* Random pixels. Positions span -1 to 2, -2 to 2 and -3 to 2 before the exponential. Byte b of a
 * codebook is b / 32 - 4; in version 1, channel c runs from -4 - c to 4. */
test_sog test_random_sog(int version, uint32_t count, int sh_degree);

/* Appends its files, meta.json first, with `folder` before their names. */
size_t test_sog_files(const test_sog *sog, const char *folder, test_bytes *files);
test_bytes test_sog_loose(const test_sog *sog);
test_bytes test_sog_bundle(const test_sog *sog, const char *folder, int options);

/* Splat `at` of those loaded is the SOG's splat `i`, by the specification's formulas. */
void test_check_sog_splat(const test_sog *sog, uint32_t i, const test_splats *splats, uint32_t at);
void test_check_sog_decodes(const test_sog *sog, test_bytes file);

#endif
