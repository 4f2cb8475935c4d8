#include "base/compress.h"
#include "sog_files.h"
#include "support/test.h"

#include <stdlib.h>
#include <zlib.h>

TEST(sog_decodes_every_version_and_degree) {
    for (int version = 1; version <= 3; version++) {
        for (int degree = 0; degree <= (version == 3 ? 4 : 3); degree++) {
            const test_sog sog = test_random_sog(version, 1100, degree);
            test_check_sog_decodes(&sog, test_sog_loose(&sog));
        }
    }
    const test_sog empty = test_random_sog(2, 0, 1);
    test_check_sog_decodes(&empty, test_sog_loose(&empty));
}

TEST(sog_passes_the_checks_of_every_decoder) {
    const test_sog old = test_random_sog(1, 5, 1), new = test_random_sog(2, 5, 1);
    const test_bytes files[] = {test_sog_loose(&old), test_sog_loose(&new),
                                test_sog_bundle(&old, "scan/", ZIP_DEFLATED | ZIP_64),
                                test_sog_bundle(&old, "", ZIP_DESCRIPTORS)};
    for (size_t i = 0; i < MOTE_COUNT_OF(files); i++) {
        test_check_any_pieces(files[i]);
        test_check_skipping_sh(files[i]);
        test_check_allocation_failures(files[i]);
        test_check_mutations(files[i], 400);
    }
    test_check_prefixes_are_refused(files[0]);
    test_check_prefixes_are_refused(files[2]);
}

TEST(sog_without_sh_needs_no_images_of_it) {
    const test_sog sog = test_random_sog(2, 5, 2);
    test_bytes file = test_sog_loose(&sog);
    file.beside_count = MOTE_SOG_CENTROIDS;
    CHECK_EQUAL(test_load_with(file, TEST_SKIP_SH).info.skipped_sh_degree, 2);
    CHECK_FAILS(test_loads(file), MOTE_IO, "5.webp");
}

TEST(sog_takes_what_early_writers_wrote) {
    test_sog sog = test_random_sog(2, 200, 2);
    sog.meta = test_replace(sog.meta, "\"count\":300,\"bands\":2,", "");
    sog.meta = test_replace(sog.meta, ",0,", ",null,");
    sog.meta = test_replace(sog.meta, "\"3.webp", "\"./3.webp");
    test_check_sog_decodes(&sog, test_sog_bundle(&sog, "", 0));
}

TEST(sog_keeps_its_model) {
    const test_sog sog = test_random_sog(2, 3, 0);
    const test_bytes file = test_sog_loose(&sog);
    CHECK(!test_load(file).info.antialiased);
    CHECK(test_load(test_replace(file, "{", "{\"model\":\"antialiased\",")).info.antialiased);
    const test_splats discs = test_load(test_replace(file, "{", "{\"model\":\"2dgs\","));
    CHECK(test_row(&discs, 2)[MOTE_LOG_SCALE + 2] == -INFINITY);
}

TEST(sog_gives_no_sh_for_a_label_beyond_the_palette) {
    const test_sog sog = test_random_sog(3, 3, 1);
    sog.images[MOTE_SOG_LABELS].pixels[1][2] = 1;
    const test_splats splats = test_load(test_sog_loose(&sog));
    CHECK(strstr(splats.warnings, "gave no SH to 1 splat "));
    for (int c = MOTE_SH; c < mote_batch_columns(1); c++) {
        CHECK(test_row(&splats, 1)[c] == 0);
    }
    test_check_sog_splat(&sog, 2, &splats, 2);
}

TEST(sog_refuses_a_tampered_meta) {
    static const test_tampering cases[] = {
        {"\"version\":2", "\"version\":4", MOTE_UNSUPPORTED, "version 4"},
        {"\"count\":5", "\"count\":7", MOTE_CORRUPT, "0.webp: 3 by 2 pixels are too few"},
        {"\"count\":5", "\"count\":2000000000", MOTE_CORRUPT, "too few"},
        {"\"count\":50", "\"count\":65", MOTE_CORRUPT, "too small for a palette of 65"},
        {"\"bands\":1", "\"bands\":2", MOTE_CORRUPT, "does not fit the SH degree"},
        {"[-4,", "[", MOTE_CORRUPT, "\"scales\" lacks a codebook"},
        {"[-4,", "[\"x\",", MOTE_CORRUPT, "\"scales\" lacks a codebook"},
        {"[2,2,2]", "[2,2]", MOTE_CORRUPT, "\"means\" lacks numbers for its \"mins\""},
        {",\"6.webp\"", "", MOTE_CORRUPT, "\"shN\" lacks the name"},
        {"3.webp", "../3.webp", MOTE_CORRUPT, "leaves the file's folder"},
    };
    const test_sog sog = test_random_sog(2, 5, 1);
    for (size_t i = 0; i < MOTE_COUNT_OF(cases); i++) {
        CHECK_FAILS(test_loads(test_replace(test_sog_loose(&sog), cases[i].old, cases[i].new)),
                    cases[i].status, cases[i].words);
    }
}

/* The loose files, with the rotations' image replaced. */
static test_bytes with_image(const test_sog *sog, test_bytes image) {
    const test_bytes file = test_sog_loose(sog);
    image.name = "3.webp";
    ((test_bytes *)file.beside)[MOTE_SOG_QUATS] = image;
    return file;
}

TEST(sog_refuses_huge_images_before_decoding_them) {
    test_sog sog = test_random_sog(2, 5, 0);
    CHECK_FAILS(test_loads(with_image(&sog, test_webp((mote_image){1450, 1450, NULL}))), MOTE_LIMIT,
                "too many for 5 splats");
    for (int i = 0; i < MOTE_SOG_CENTROIDS; i++) {
        sog.images[i] = (mote_image){16000, 16000, NULL};
    }
    sog.meta = test_replace(sog.meta, "\"count\":5", "\"count\":256000000");
    CHECK_FAILS(test_loads(test_sog_bundle(&sog, "", 0)), MOTE_LIMIT, "for each byte");
    CHECK(test_peak_bytes() < 2 << 20);
}

static void put_png_chunk(test_bytes *png, const char *type, const void *data, size_t size) {
    test_put_integer(png, __builtin_bswap32((uint32_t)size), 4);
    test_put(png, type, 4);
    test_put(png, data, size);
    const uLong crc = crc32_z(0, png->bytes + png->size - size - 4, size + 4);
    test_put_integer(png, __builtin_bswap32((uint32_t)crc), 4);
}

/* Its stream is in two chunks. `middle` comes before those. */
static test_bytes png_of(mote_image image, uint8_t kind, test_bytes middle, test_bytes lines) {
    const uint8_t header[13] = {[3] = (uint8_t)image.width, [7] = (uint8_t)image.height, 8, kind};
    test_bytes png = test_text("\x89PNG\r\n\x1A\n");
    mote_buffer stream = {0};
    CHECK_OK(mote_compress(test_context(), MOTE_ZLIB, MOTE_ANY_REPEATS,
                           (mote_span){lines.bytes, lines.size}, &stream, &test_error));
    put_png_chunk(&png, "IHDR", header, sizeof header);
    test_put(&png, middle.bytes, middle.size);
    put_png_chunk(&png, "IDAT", stream.bytes, 5);
    put_png_chunk(&png, "IDAT", stream.bytes + 5, stream.size - 5);
    put_png_chunk(&png, "IEND", "", 0);
    mote_buffer_free(test_context(), &stream);
    return png;
}

/* With a palette that has an entry for each pixel. */
static test_bytes indexed_png(mote_image image) {
    test_bytes palette = {0}, colors = {0}, alphas = {0}, lines = {0};
    for (uint32_t i = 0; i < mote_image_area(&image); i++) {
        if (i % image.width == 0) test_put_integer(&lines, 0, 1);
        test_put_integer(&lines, i, 1);
        test_put(&colors, image.pixels[i], 3);
        test_put(&alphas, image.pixels[i] + 3, 1);
    }
    put_png_chunk(&palette, "PLTE", colors.bytes, colors.size);
    put_png_chunk(&palette, "tRNS", alphas.bytes, alphas.size);
    return png_of(image, 3, palette, lines);
}

/* The predictors of the PNG specification, section 9. */
static int png_prediction(int filter, int a, int b, int c) {
    const int to_a = abs(b - c), to_b = abs(a - c), to_c = abs(a + b - 2 * c);
    const int paeth = to_a <= to_b && to_a <= to_c ? a : to_b <= to_c ? b : c;
    return (int[]){0, a, b, (a + b) / 2, paeth}[filter];
}

TEST(png_decodes_every_filter_and_kind_of_pixel) {
    enum { SIDE = 20 };
    static const struct {
        uint8_t kind;
        int channels, source[4]; /* of red, green, blue and alpha; -1 is opaque */
    } kinds[] = {
        {0, 1, {0, 0, 0, -1}}, {2, 3, {0, 1, 2, -1}}, {4, 2, {0, 0, 0, 1}}, {6, 4, {0, 1, 2, 3}}};
    for (size_t k = 0; k < MOTE_COUNT_OF(kinds); k++) {
        uint8_t raw[SIDE + 1][SIDE + 1][4] = {0}; /* with a margin of zeros */
        test_bytes lines = {0};
        for (int y = 1; y <= SIDE; y++) {
            test_put_integer(&lines, (uint64_t)y % 5, 1);
            for (int i = 0; i < SIDE * kinds[k].channels; i++) {
                const int x = 1 + i / kinds[k].channels, c = i % kinds[k].channels;
                raw[y][x][c] = (uint8_t)(test_random() % 8 * 36); /* few values, so many ties */
                const int guess =
                    png_prediction(y % 5, raw[y][x - 1][c], raw[y - 1][x][c], raw[y - 1][x - 1][c]);
                test_put_integer(&lines, (uint8_t)(raw[y][x][c] - guess), 1);
            }
        }
        mote_pixel pixels[SIDE * SIDE];
        const mote_image image = {SIDE, SIDE, pixels};
        const test_bytes png = png_of(image, kinds[k].kind, (test_bytes){0}, lines);
        CHECK_OK(
            mote_png_decode(test_context(), (mote_span){png.bytes, png.size}, &image, &test_error));
        for (int i = 0; i < 4 * SIDE * SIDE; i++) {
            const int from = kinds[k].source[i % 4], at = i / 4;
            CHECK_EQUAL(pixels[at][i % 4],
                        from < 0 ? 255 : raw[1 + at / SIDE][1 + at % SIDE][from]);
        }
    }
}

TEST(sog_names_a_damaged_image) {
    const test_sog sog = test_random_sog(2, 9, 0);
    const mote_image quats = sog.images[MOTE_SOG_QUATS];
    const test_bytes images[] = {test_webp(quats), indexed_png(quats)};
    for (size_t i = 0; i < MOTE_COUNT_OF(images); i++) {
        test_check_sog_decodes(&sog, with_image(&sog, images[i]));
        test_check_allocation_failures(with_image(&sog, images[i]));
        for (test_bytes cut = images[i]; cut.size-- > 0;) {
            CHECK(!test_loads(with_image(&sog, cut)) && strstr(test_error.message, "3.webp: "));
            const uint8_t flip = (uint8_t)(1 << test_random() % 8);
            cut.bytes[cut.size] ^= flip;
            const bool loaded = test_loads(with_image(&sog, images[i]));
            CHECK(loaded ? !mote_is_png((mote_span){cut.bytes, images[i].size})
                         : strstr(test_error.message, "3.webp: ") != NULL);
            cut.bytes[cut.size] ^= flip;
        }
    }
}
