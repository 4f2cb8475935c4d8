#include "base/decompress.h"
#include "base/number.h"
#include "support/bytes.h"
#include "support/test.h"

#include <float.h>
#include <stdio.h>
#include <stdlib.h>

static double parsed(const char *text) {
    double value;
    CHECK_THAT(mote_parse_double(text, strlen(text), &value), "\"%s\" was refused", text);
    return value;
}

TEST(numbers_agree_with_the_c_library) {
    for (int i = 0; i < 5000; i++) {
        char text[64];
        snprintf(text, sizeof text, "%.*f", i % 13, test_uniform(-99, 99));
        CHECK_NEAR(parsed(text), strtod(text, NULL), 0);

        const double value = test_uniform(-1, 1) * pow(10, test_uniform(-290, 300));
        snprintf(text, sizeof text, "%.*e", 16 + i % 20, value);
        CHECK_NEAR(parsed(text), value, 8 * DBL_EPSILON * fabs(value));

        const float single = (float)(test_uniform(-1, 1) * pow(10, test_uniform(-44, 38)));
        snprintf(text, sizeof text, "%.9g", single);
        CHECK_NEAR((float)parsed(text), single, 0);
    }
}

TEST(numbers_come_in_every_usual_form) {
    CHECK_NEAR(parsed("+.5"), 0.5, 0);
    CHECK_NEAR(parsed("5."), 5, 0);
    CHECK_NEAR(parsed("-25E-001"), -2.5, 0);
    CHECK_NEAR(parsed("0.00000000000000000000000000125e+27"), 1.25, 0);
    CHECK_NEAR(parsed("1e-999"), 0, 0);
    CHECK_NEAR(parsed("0e999"), 0, 0);
    CHECK_NEAR(parsed("1e999"), INFINITY, 0);
    CHECK_NEAR(parsed("-Infinity"), -INFINITY, 0);
    CHECK(signbit(parsed("-0")));
    CHECK(isnan(parsed("NaN")) && isnan(parsed("-nan(ind)")));
}

TEST(numbers_must_be_the_whole_text) {
    static const char *const texts[] = {"",    "-",   ".",  "e5", "1e",   "1e+", "1.2.3",
                                        "1,5", "--1", " 1", "1 ", "0x10", "in",  "1e1.5"};
    double value;
    for (size_t i = 0; i < MOTE_COUNT_OF(texts); i++) {
        CHECK_THAT(!mote_parse_double(texts[i], strlen(texts[i]), &value), "\"%s\"", texts[i]);
    }
    CHECK(mote_parse_double("125", 2, &value) && value == 12);
}

TEST(counts_are_digits_that_fit_64_bits) {
    uint64_t count;
    CHECK(mote_parse_count("0000000000000000000000042", 25, &count) && count == 42);
    CHECK(mote_parse_count("18446744073709551615", 20, &count) && count == UINT64_MAX);
    CHECK(!mote_parse_count("18446744073709551616", 20, &count));
    CHECK(!mote_parse_count("", 0, &count));
    CHECK(!mote_parse_count("-1", 2, &count));
    CHECK(!mote_parse_count("1.0", 3, &count));
}

static void check_message(const char *text, const char *expected) {
    mote_error error;
    mote_error_set(&error, MOTE_IO, "%s", text);
    CHECK_THAT(strcmp(error.message, expected) == 0, "\"%s\", not \"%s\"", error.message, expected);
}

TEST(errors_keep_utf8_and_lose_control_characters) {
    check_message("caf\xC3\xA9 \xE7\x8C\xAB \xF0\x9F\x90\x88",
                  "caf\xC3\xA9 \xE7\x8C\xAB \xF0\x9F\x90\x88");
    check_message("a\x1B[2J\r\n\x7Fz", "a?[2J???z");
    check_message("\xC2\x9Bm \x9Bm", "??m ?m");
    check_message("cut \xE7\x8C", "cut ??");
}

TEST(errors_lose_overlong_forms_surrogates_and_codes_beyond_unicode) {
    check_message("\xC0\x9B", "??");
    check_message("\xE0\x80\x9B", "???");
    check_message("\xF0\x80\x80\x9B", "????");
    check_message("\xED\xA0\x80", "???");
    check_message("\xF4\x90\x80\x80", "????");
}

TEST(errors_shorten_a_long_name_and_keep_its_end_and_the_cause) {
    char name[2000];
    snprintf(name, sizeof name, "%01900d/room.ply", 0);
    mote_error_set(&test_error, MOTE_CORRUPT, "the cause");
    mote_error_blame(&test_error, name);
    CHECK_EQUAL(test_error.status, MOTE_CORRUPT);
    CHECK(strncmp(test_error.message, "...0", 4) == 0);
    CHECK(strstr(test_error.message, "0/room.ply: the cause"));
}

TEST(memory_refuses_sizes_that_overflow) {
    CHECK_FAILS(mote_alloc(test_context(), UINT64_MAX / 8 + 2, 8, &test_error), MOTE_OUT_OF_MEMORY,
                "out of memory");
}

TEST(buffer_keeps_its_bytes_when_it_cannot_grow) {
    mote_buffer buffer = {0};
    CHECK_OK(mote_buffer_append(test_context(), &buffer, "abcdef", 6, &test_error));
    mote_buffer_drop_front(&buffer, 2);
    test_fail_allocation_after(0);
    CHECK_FAILS(mote_buffer_append(test_context(), &buffer, "ghijkl", 6, &test_error),
                MOTE_OUT_OF_MEMORY, "out of memory");
    CHECK(buffer.size == 4 && memcmp(buffer.bytes, "cdef", 4) == 0);
    mote_buffer_free(test_context(), &buffer);
}

typedef struct inflated {
    bool succeeded, whole;
    test_bytes bytes;
} inflated;

static inflated inflate_in_steps(mote_compression compression, test_bytes packed, size_t input_step,
                                 size_t output_step) {
    mote_decompressor *decompressor =
        mote_decompressor_create(test_context(), compression, &test_error);
    CHECK_OK(decompressor);
    inflated result = {.succeeded = true};
    mote_buffer output = {.bytes = test_alloc(output_step), .capacity = output_step};
    for (size_t done = 0; result.succeeded && done < packed.size; done += input_step) {
        mote_span input = {packed.bytes + done, MOTE_MIN(input_step, packed.size - done)};
        do {
            output.size = 0;
            result.succeeded = mote_decompress(decompressor, &input, &output, &test_error);
            test_put(&result.bytes, output.bytes, output.size);
        } while (result.succeeded && output.size == output.capacity);
    }
    result.whole = mote_decompressor_is_whole(decompressor);
    mote_decompressor_destroy(decompressor);
    return result;
}

/* "splat " a hundred times, as the gzip and zstd commands pack it. */
static test_bytes packed_sample(mote_compression compression) {
    static const uint8_t gzip[] = {0x1F, 0x8B, 0x08, 0x00, 0x00, 0x00, 0x00, 0x00, 0x00, 0x03, 0x2B,
                                   0x2E, 0xC8, 0x49, 0x2C, 0x51, 0x28, 0x1E, 0x25, 0x47, 0x49, 0xAA,
                                   0x92, 0x00, 0x48, 0xD8, 0xE3, 0xC0, 0x58, 0x02, 0x00, 0x00};
    static const uint8_t zstd[] = {0x28, 0xB5, 0x2F, 0xFD, 0x04, 0x58, 0x6D, 0x00, 0x00,
                                   0x30, 0x73, 0x70, 0x6C, 0x61, 0x74, 0x20, 0x01, 0x00,
                                   0x4F, 0x52, 0x95, 0x22, 0x34, 0xC4, 0x3A, 0x4E};
    test_bytes packed = {0};
    if (compression == MOTE_GZIP) test_put(&packed, gzip, sizeof gzip);
    if (compression == MOTE_ZSTD) test_put(&packed, zstd, sizeof zstd);
    return packed;
}

static void check_repeats(inflated result, size_t repeats) {
    CHECK_OK(result.succeeded);
    CHECK(result.whole);
    CHECK_EQUAL(result.bytes.size, 6 * repeats);
    for (size_t i = 0; i < result.bytes.size; i++) {
        CHECK_EQUAL(result.bytes.bytes[i], "splat "[i % 6]);
    }
}

TEST(decompress_takes_and_gives_pieces_of_any_size) {
    static const size_t steps[] = {1, 7, 600, 4096};
    for (mote_compression kind = MOTE_GZIP; kind <= MOTE_ZSTD; kind++) {
        for (int i = 0; i < 16; i++) {
            check_repeats(inflate_in_steps(kind, packed_sample(kind), steps[i / 4], steps[i % 4]),
                          100);
        }
    }
}

TEST(decompress_goes_on_through_further_members_and_frames) {
    test_bytes gzip = packed_sample(MOTE_GZIP), zstd = packed_sample(MOTE_ZSTD);
    test_put_gzip(&gzip, test_text("splat "));
    test_put(&gzip, "\0\0\x1F padding", 11);
    test_put_zstd(&zstd, test_text("splat "));
    for (size_t step = 1; step < 100; step += 7) {
        check_repeats(inflate_in_steps(MOTE_GZIP, gzip, step, 100), 101);
        check_repeats(inflate_in_steps(MOTE_ZSTD, zstd, step, 100), 101);
    }
}

TEST(decompress_calls_no_prefix_whole) {
    for (mote_compression kind = MOTE_GZIP; kind <= MOTE_ZSTD; kind++) {
        for (test_bytes packed = packed_sample(kind); packed.size-- > 0;) {
            const inflated result = inflate_in_steps(kind, packed, 100, 100);
            CHECK(result.succeeded && !result.whole);
        }
    }
}

TEST(decompress_verifies_checksums) {
    const test_bytes gzip = packed_sample(MOTE_GZIP), zstd = packed_sample(MOTE_ZSTD);
    gzip.bytes[gzip.size - 8] ^= 1;
    zstd.bytes[zstd.size - 1] ^= 1;
    CHECK_FAILS(inflate_in_steps(MOTE_GZIP, gzip, 9, 99).succeeded, MOTE_CORRUPT, "gzip");
    CHECK_FAILS(inflate_in_steps(MOTE_ZSTD, zstd, 9, 99).succeeded, MOTE_CORRUPT, "zstd");
}
