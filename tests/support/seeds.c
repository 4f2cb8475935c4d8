#include "support/seeds.h"

#include "support/test.h"

#include <stdio.h>
#include <stdlib.h>
#include <zlib.h>

enum { LARGEST_SEED = 30000 };

void test_keep_seed(test_bytes file) {
    const char *folder = getenv("MOTE_SEEDS");
    if (!folder) return;
    test_bytes seed = {0};
    test_put(&seed, file.bytes, file.size);
    for (size_t i = 0; i < file.beside_count; i++) {
        test_put_text(&seed, "\n--file %s\n", file.beside[i].name);
        test_put(&seed, file.beside[i].bytes, file.beside[i].size);
    }
    if (seed.size > LARGEST_SEED) return;
    char path[FILENAME_MAX];
    snprintf(path, sizeof path, "%s/%08lx", folder, crc32(0, seed.bytes, (unsigned)seed.size));
    FILE *out = fopen(path, "wb");
    CHECK_THAT(out, "cannot write %s", path);
    const bool written = fwrite(seed.bytes, 1, seed.size, out) == seed.size;
    CHECK(fclose(out) == 0 && written);
}
