#include "splat/codec.h"
#include "support/load.h"
#include "support/test.h"

enum { HEADER = 4096, SECTION_HEADER = 1024, SECTIONS = 2, IN_USE = 5, CAPACITY = 6 };

static void set_u32(test_bytes *file, size_t at, uint32_t value) {
    memcpy(file->bytes + at, &value, sizeof value);
}

static void put_number(test_bytes *file, int level, float value) {
    if (level == 0) test_put(file, &value, 4);
    if (level > 0) test_put_integer(file, mote_half_encode(value), 2);
}

/* Splat i lies at (10 b + i / 4, 0, -1) in bucket b. Its SH value number v is v / 64. */
static void put_record(test_bytes *file, int level, int sh_degree, int i, int bucket) {
    if (level == 0) test_put(file, (float[]){10.0F * (float)bucket + (float)i / 4, 0, -1}, 12);
    if (level > 0) test_put(file, (uint16_t[]){(uint16_t)(1000 + 125 * i), 1000, 500}, 6);
    const float numbers[] = {0.5F, 1, 2, /* w */ 4, 1, 2, -2};
    for (int n = 0; n < 7; n++) {
        put_number(file, level, numbers[n]);
    }
    test_put(file, (uint8_t[]){255, 0, 51, 204}, 4);
    for (int v = 0; v < 3 * mote_sh_coefficients(sh_degree); v++) {
        if (level < 2) put_number(file, level, (float)v / 64);
        if (level == 2) test_put_integer(file, 64 + (uint64_t)v, 1);
    }
}

static const int bucket_of[CAPACITY] = {0, 0, 1, 3, 3, 3}; /* one full, then lengths 1, 0, 2 */
static const int degree_of[SECTIONS] = {1, 3};

static test_bytes two_sections(int level) {
    test_bytes file = {.name = "scene.ksplat"};
    const size_t headers = HEADER + SECTIONS * SECTION_HEADER;
    test_put(&file, test_alloc(headers), headers);
    file.bytes[1] = 1;
    file.bytes[4] = SECTIONS;
    file.bytes[20] = (uint8_t)level;
    memcpy(file.bytes + 36, (float[]){-1, 191.0F / 64}, 8);
    for (int s = 0; s < SECTIONS; s++) {
        const uint32_t side_of_4 = 0x40800000, degree = (uint32_t)degree_of[s];
        const uint32_t header[] = {IN_USE, CAPACITY, 2, 4, side_of_4, 12, 1000, 0, 1, 3, degree};
        memcpy(file.bytes + HEADER + s * SECTION_HEADER, header, sizeof header);
        test_put(&file, (uint32_t[]){1, 0, 2}, 12);
        test_put(&file, (float[]){0, 0, 0, 10, 0, 0, 20, 0, 0, 30, 0, 0}, 48);
        for (int i = 0; i < CAPACITY; i++) {
            put_record(&file, level, degree_of[s], i, bucket_of[i]);
        }
    }
    return file;
}

static void check_row(const float *row, int i, int sh_degree) {
    CHECK_NEAR(row[MOTE_CENTER], 10 * bucket_of[i] + i / 4.0, 1e-6);
    CHECK_NEAR(row[MOTE_CENTER + 2], -1, 1e-6);
    CHECK_NEAR(row[MOTE_LOG_SCALE + 2], log(2), 1e-6);
    CHECK_NEAR(row[MOTE_ROTATION], 0.2, 1e-6);
    CHECK_NEAR(row[MOTE_ROTATION + 3], 0.8, 1e-6);
    CHECK_NEAR(row[MOTE_OPACITY], log(4), 1e-6);
    CHECK_NEAR(row[MOTE_DC + 2], -0.3 / MOTE_SH_C0, 1e-6);
    for (int k = 0; k < 15; k++) {
        for (int c = 0; c < 3; c++) {
            const int v = k < 3 ? 3 * c + k : k < 8 ? 9 + 5 * c + k - 3 : 24 + 7 * c + k - 8;
            CHECK_NEAR(row[MOTE_SH + 3 * k + c], sh_degree == 3 || k < 3 ? v / 64.0 : 0, 1e-6);
        }
    }
}

TEST(ksplat_sections_are_decoded_at_every_level) {
    for (int level = 0; level <= 2; level++) {
        test_bytes file = two_sections(level);
        file.name = NULL;
        const test_splats splats = test_load(file);
        CHECK(splats.info.count == SECTIONS * IN_USE && splats.info.sh_degree == 3);
        for (uint32_t i = 0; i < splats.info.count; i++) {
            check_row(test_row(&splats, i), (int)i % IN_USE, degree_of[i / IN_USE]);
        }
    }
}

TEST(ksplat_passes_the_common_checks) {
    for (int level = 0; level <= 2; level++) {
        test_check_any_pieces(two_sections(level));
        test_check_skipping_sh(two_sections(level));
        test_check_mutations(two_sections(level), 500);
    }
    test_check_allocation_failures(two_sections(1));
    test_check_prefixes_are_refused(two_sections(2));
}

static bool loads_with(size_t at, uint32_t value) {
    test_bytes file = two_sections(1);
    set_u32(&file, at, value);
    return test_loads(file);
}

TEST(ksplat_tampering_is_refused) {
    CHECK_FAILS(loads_with(0, 1), MOTE_UNSUPPORTED, "version 1.0");
    CHECK_FAILS(loads_with(4, 1 << 20), MOTE_LIMIT, "sections");
    CHECK_FAILS(loads_with(20, 3), MOTE_CORRUPT, "level 3");
    CHECK_FAILS(loads_with(HEADER, CAPACITY + 1), MOTE_CORRUPT, "room for");
    CHECK_FAILS(loads_with(HEADER + 4, UINT32_MAX), MOTE_TRUNCATED, "ends early");
    CHECK_FAILS(loads_with(HEADER + 8, 1), MOTE_CORRUPT, "too few");
    CHECK_FAILS(loads_with(HEADER + 12, UINT32_MAX), MOTE_TRUNCATED, "ends early");
    CHECK_FAILS(loads_with(HEADER + 16, 0x7FC00000), MOTE_CORRUPT, "not finite");
    CHECK_FAILS(loads_with(HEADER + 20, 4), MOTE_CORRUPT, "4 bytes");
    CHECK_FAILS(loads_with(HEADER + 32, UINT32_MAX), MOTE_CORRUPT, "more than its 4 buckets");
    CHECK_FAILS(loads_with(HEADER + 40, 4), MOTE_CORRUPT, "degree 4");

    test_bytes file = two_sections(0);
    test_put(&file, "", 1);
    CHECK_FAILS(test_loads(file), MOTE_CORRUPT, "bytes follow");
    set_u32(&file, HEADER, UINT32_MAX);
    set_u32(&file, HEADER + 4, UINT32_MAX);
    CHECK_FAILS(test_loads(file), MOTE_LIMIT, "promises");
}

TEST(ksplat_fixture_holds_the_splats_of_its_twin) {
    const test_splats ksplat = test_load_data("fixtures/minimal.ksplat");
    const test_splats splat = test_load_data("fixtures/minimal.splat");
    test_check_same_splats(&ksplat, &splat);
}
