#include "base/builder.h"
#include "base/bytes.h"
#include "format/encoder.h"
#include "format/writer.h"
#include "support/test.h"
#include "support/write.h"

static const mote_write_desc as_glb = {.format = "glb"};

TEST(glb_holds_the_splats_turned_from_rdf) {
    const test_splats splats = test_random_splats((mote_info){.count = 1500, .sh_degree = 4});
    const char *warnings;
    const test_splats read = test_load(test_write(&splats, as_glb, &warnings));
    CHECK(read.info.count == 1500 && read.info.sh_degree == 3 && strstr(warnings, "degree 3"));
    for (uint32_t i = 0; i < read.info.count; i++) {
        const float *a = test_row(&read, i), *b = test_row(&splats, i);
        CHECK(a[0] == -b[0] && a[1] == -b[1] && a[2] == b[2] && a[MOTE_DC] == b[MOTE_DC]);
        CHECK_NEAR(a[MOTE_LOG_SCALE + 1], b[MOTE_LOG_SCALE + 1], 1e-6);
        CHECK_NEAR(a[MOTE_OPACITY], b[MOTE_OPACITY], 1e-5);
        for (int k = 0; k < 15; k++) { /* a half turn about z negates the odd orders */
            CHECK_NEAR(a[MOTE_SH + 3 * k], (k % 2 ? 1 : -1) * b[MOTE_SH + 3 * k], 1e-6);
        }
    }
}

TEST(glb_of_extremes_is_finite_and_has_a_linear_fallback_colour) {
    const test_splats splats = test_random_splats((mote_info){.count = 2});
    const float extreme[MOTE_SH] = {
        -1.17549435e-38F, 3e38F, -123456.79F, 100,   -INFINITY, 0, 0, 0, 0, 0,
        INFINITY,         0,     1e30F,       -1e30F};
    memcpy(test_row(&splats, 1), extreme, sizeof extreme);
    const test_bytes file = test_write(&splats, as_glb, NULL);
    const uint8_t *row = file.bytes + file.size - sizeof extreme - 4;
    for (int c = 0; c < MOTE_SH; c++) {
        CHECK(isfinite(mote_load_f32(row + 4 * c)));
    }
    CHECK(memcmp(row + sizeof extreme, (uint8_t[]){55, 255, 0, 255}, 4) == 0);
}

TEST(glb_of_no_splats_opens) {
    const test_splats none = test_random_splats((mote_info){.sh_degree = 2});
    CHECK_EQUAL(test_load(test_write(&none, as_glb, NULL)).info.count, 0);
}

TEST(glb_writer_reports_every_failure) {
    const test_splats splats = test_random_splats((mote_info){.count = 1, .sh_degree = 1});
    test_check_write_failures(&splats, as_glb);
}

TEST(glb_over_4_gib_is_refused) {
    const mote_encoder *encoder = mote_find_encoder(&as_glb, &test_error);
    mote_builder file = mote_builder_make(test_context());
    mote_encoding encoding = {.context = test_context(),
                              .output = &file.output,
                              .info = {.count = 20000000, .sh_degree = 3}};
    void *state = test_alloc(encoder->state_size);
    mote_batch *batch = test_alloc(sizeof *batch);
    batch->count = 1;
    batch->sh_degree = 3;
    CHECK_OK(encoder->begin(state, &encoding, &test_error));
    encoding.written = (uint32_t)((UINT32_MAX - file.buffer.size) / 240 - 1);
    CHECK_OK(encoder->take(state, &encoding, batch, &test_error));
    encoding.written++;
    CHECK_FAILS(encoder->take(state, &encoding, batch, &test_error), MOTE_LIMIT, "4 GiB");
    encoder->release(state, test_context());
    mote_builder_free(&file);
}
