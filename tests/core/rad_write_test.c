#include "base/builder.h"
#include "format/writer.h"
#include "support/test.h"
#include "support/write.h"

enum { CHUNK = 65536 };

static const mote_write_desc as_rad = {.format = "rad"};

/* Half a step of each encoding, over the ranges of test_random_splats. */
static double tolerance(int column) {
    return column < MOTE_LOG_SCALE  ? 0
           : column < MOTE_ROTATION ? 5.01 / 508
           : column < MOTE_SH       ? 1.01 / 510 / MOTE_SH_C0
                                    : 1.01 / 254;
}

static void check_close(const test_splats *read, const test_splats *source) {
    CHECK_EQUAL(read->info.count, source->info.count);
    for (uint32_t i = 0; i < read->info.count; i++) {
        const float *a = test_row(read, i), *b = test_row(source, i);
        const test_extras *x = &read->extras[i], *y = &source->extras[i];
        double dot = 0;
        for (int c = 0; c < mote_batch_columns(read->info.sh_degree); c++) {
            if (c >= MOTE_ROTATION && c < MOTE_OPACITY) dot += a[c] * b[c];
            if (c < MOTE_ROTATION || c > MOTE_OPACITY) CHECK_NEAR(a[c], b[c], tolerance(c));
        }
        CHECK_NEAR(fabs(dot), 1, 2e-4);
        CHECK_NEAR(mote_sigmoid(a[MOTE_OPACITY]) + x->excess,
                   mote_sigmoid(b[MOTE_OPACITY]) + y->excess, 0.002);
        CHECK(x->child_start == y->child_start && x->child_count == y->child_count);
    }
}

TEST(rad_writer_stays_within_half_a_step) {
    const test_splats splats = test_random_splats((mote_info){.count = 3000, .sh_degree = 4});
    const char *warnings;
    const test_bytes file = test_write(&splats, as_rad, &warnings);
    const test_splats read = test_load(file);
    CHECK(read.info.sh_degree == 3 && strstr(warnings, "above degree 3"));
    check_close(&read, &splats);
    test_check_skipping_sh(file);
}

TEST(rad_writer_clips_no_outlier) {
    const test_splats splats = test_random_splats((mote_info){.count = 50, .sh_degree = 1});
    float *row = test_row(&splats, 0);
    const float outlier[] = {3e38F, 0, 0, 20,  -INFINITY, -25, 0,  0,
                             0,     0, 0, 100, -3e38F,    0,   50, 3e38F};
    memcpy(row, outlier, sizeof outlier);
    const test_splats read = test_load(test_write(&splats, as_rad, NULL));
    CHECK_EQUAL(read.info.count, 50);
    row = test_row(&read, 0);
    CHECK(row[0] == 3e38F && row[MOTE_LOG_SCALE] == 20 && expf(row[MOTE_LOG_SCALE + 1]) == 0);
    CHECK(row[MOTE_ROTATION + 3] == 1 && row[MOTE_SH] == 50);
    CHECK_NEAR(row[MOTE_DC], 100, 0.05);
    CHECK_NEAR(test_row(&read, 1)[MOTE_SH], test_row(&splats, 1)[MOTE_SH], 0.001);
}

TEST(rad_writer_keeps_flat_and_equal_scales) {
    const test_splats splats = test_random_splats((mote_info){.count = 1});
    for (int flat = 0; flat <= 3; flat++) {
        for (int i = 0; i < 3; i++) {
            test_row(&splats, 0)[MOTE_LOG_SCALE + i] = i < flat ? -INFINITY : -2;
        }
        const test_splats read = test_load(test_write(&splats, as_rad, NULL));
        for (int i = 0; i < 3; i++) {
            CHECK(test_row(&read, 0)[MOTE_LOG_SCALE + i] == (i < flat ? -INFINITY : -2));
        }
    }
}

static test_bytes write_to_pipe(mote_context *context, const test_splats *splats, bool *written) {
    mote_builder pipe = mote_builder_make(context);
    pipe.output.rewrite_start = NULL;
    mote_sink *writer = mote_writer_create(context, &as_rad, &pipe.output, &test_error);
    *written = test_emit(splats, 0, writer);
    test_bytes file = {0};
    if (*written) test_put(&file, pipe.buffer.bytes, pipe.buffer.size);
    mote_writer_destroy(writer);
    mote_builder_free(&pipe);
    return file;
}

typedef struct folder {
    test_bytes files[3];
    size_t count, room;
} folder;

static bool keep_chunk(void *user, const char *name, const void *bytes, size_t size,
                       mote_error *error) {
    folder *self = user;
    if (self->count == self->room) return MOTE_FAIL(error, MOTE_IO, "the folder is full");
    test_bytes *file = &self->files[self->count++];
    file->name = memcpy(test_alloc(strlen(name) + 1), name, strlen(name) + 1);
    test_put(file, bytes, size);
    return true;
}

TEST(rad_tree_of_several_chunks_is_the_same_on_any_threads_and_output) {
    test_context_with_threads(4); /* the first context is the one that test_write uses */
    const test_splats splats =
        test_random_splats((mote_info){.count = 2 * CHUNK + 5, .has_tree = true});
    bool written;
    const test_bytes piped = write_to_pipe(test_context_with_threads(1), &splats, &written);
    const test_bytes file = test_write(&splats, as_rad, NULL);
    CHECK(written && piped.size == file.size && memcmp(piped.bytes, file.bytes, file.size) == 0);
    const test_splats read = test_load_with(file, TEST_KEEP_TREE);
    check_close(&read, &splats);
}

TEST(rad_writer_can_put_chunks_beside_the_file) {
    const test_splats splats = test_random_splats((mote_info){.count = CHUNK + 1});
    folder beside = {.room = 3};
    const mote_write_desc desc = {
        .name = "out/scan #2.RAD", .write_chunk = keep_chunk, .user = &beside};
    test_bytes file = test_write(&splats, desc, NULL);
    CHECK(file.size < 512 && beside.count == 2 &&
          strcmp(beside.files[1].name, "scan _2-1.radc") == 0);
    file.beside = beside.files;
    file.beside_count = beside.count;
    const test_splats read = test_load(file);
    check_close(&read, &splats);

    beside = (folder){.room = 0};
    mote_builder unused = mote_builder_make(test_context());
    mote_sink *writer = mote_writer_create(test_context(), &desc, &unused.output, &test_error);
    CHECK_FAILS(test_emit(&splats, 0, writer), MOTE_IO, "the folder is full");
    mote_writer_destroy(writer);
}

TEST(rad_of_no_splats_opens) {
    const test_splats none = test_random_splats((mote_info){.sh_degree = 2});
    CHECK_EQUAL(test_load(test_write(&none, as_rad, NULL)).info.count, 0);
}

TEST(rad_writer_reports_every_failure) {
    const test_splats splats =
        test_random_splats((mote_info){.count = 9, .sh_degree = 1, .has_tree = true});
    test_check_write_failures(&splats, as_rad);
    splats.extras[0].child_count = 65536;
    bool written;
    write_to_pipe(test_context(), &splats, &written);
    CHECK_FAILS(written, MOTE_LIMIT, "65536 children");
}
