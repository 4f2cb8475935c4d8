/* What loading does whatever the format: names, progress, cancelling and strangers. */
#include "sort/points.h"
#include "splat/cloud.h"
#include "support/load.h"
#include "support/test.h"

/* Splat i lies at (i, 2, 3), and every fifth is clear. */
static test_bytes row_of_splats(uint32_t count) {
    static const char *const names[] = {"x",      "y",      "z",       "opacity", "f_dc_0",
                                        "f_dc_1", "f_dc_2", "scale_0", "scale_1", "scale_2",
                                        "rot_0",  "rot_1",  "rot_2",   "rot_3"};
    enum { PROPERTIES = sizeof names / sizeof *names };
    test_bytes file = {0};
    test_put_text(&file, "ply\nformat binary_little_endian 1.0\nelement vertex %u\n", count);
    for (int i = 0; i < PROPERTIES; i++) {
        test_put_text(&file, "property float %s\n", names[i]);
    }
    test_put_text(&file, "end_header\n");
    for (uint32_t i = 0; i < count; i++) {
        const float row[PROPERTIES] = {(float)i, 2, 3, i % 5 == 4 ? -20 : 0};
        test_put(&file, row, sizeof row);
    }
    return file;
}

TEST(loader_says_what_a_stranger_looks_like) {
    static const char *const cases[][2] = {
        {"", "input: not a splat file: it is empty"},
        {"\n <!DOCTYPE html>", "web page"},
        {"version https://git-lfs.github.com/spec/v1\n", "Git LFS pointer"},
        {"plywood", "not a splat file"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        CHECK_FAILS(test_loads(test_text(cases[i][0])), MOTE_UNKNOWN_FORMAT, cases[i][1]);
    }
    test_bytes wide = {0};
    test_put(&wide, "\xFF\xFEp\0l\0y", 8);
    CHECK_FAILS(test_loads(wide), MOTE_UNKNOWN_FORMAT, "UTF-16");
}

typedef struct watcher {
    float last, limit;
    int calls;
} watcher;

static bool watch(void *user, float fraction) {
    watcher *self = user;
    CHECK(fraction >= self->last && fraction <= 1);
    self->last = fraction;
    self->calls++;
    return fraction <= self->limit;
}

TEST(loader_reports_progress_up_to_one_and_can_be_cancelled) {
    const test_bytes file = row_of_splats(20000);
    watcher patient = {.limit = 1}, impatient = {.limit = 0.5F};
    mote_load_desc desc = {.name = "row.ply", .progress = watch, .user = &patient};
    mote_cloud_release(mote_cloud_load_memory(test_context(), file.bytes, file.size, &desc, NULL));
    CHECK(patient.last == 1 && patient.calls > 4);
    desc.user = &impatient;
    CHECK_FAILS(mote_cloud_load_memory(test_context(), file.bytes, file.size, &desc, &test_error),
                MOTE_CANCELLED, "row.ply: cancelled");
    CHECK(impatient.last < 0.75F);
}

TEST(loader_refuses_calls_after_a_failure_or_its_finish) {
    const test_bytes file = row_of_splats(3);
    mote_loader *loader = mote_loader_create(test_context(), NULL, &test_error);
    CHECK_OK(loader && mote_loader_feed(loader, file.bytes, file.size, &test_error));
    mote_cloud_release(mote_loader_finish(loader, &test_error));
    CHECK_FAILS(mote_loader_finish(loader, &test_error), MOTE_INVALID_ARGUMENT, "finished");
    mote_loader_destroy(loader);

    loader = mote_loader_create(test_context(), NULL, &test_error);
    CHECK(loader && !mote_loader_feed(loader, file.bytes + 1, file.size - 1, NULL));
    CHECK_FAILS(mote_loader_feed(loader, file.bytes, file.size, &test_error), MOTE_UNKNOWN_FORMAT,
                "not a splat file");
    mote_loader_destroy(loader);
}

TEST(loaded_cloud_keeps_its_order_as_it_grows_and_hides_clear_splats_from_the_sort) {
    enum { COUNT = 70000, FIRST = 5 };
    const test_bytes file = row_of_splats(COUNT);
    mote_cloud *cloud =
        mote_cloud_load_memory(test_context(), file.bytes, file.size, NULL, &test_error);
    mote_points centers;
    CHECK_OK(cloud && mote_points_create(&centers, test_context(), FIRST + COUNT, &test_error));
    mote_points_fill(&centers, FIRST, &cloud->arrays.splats, 0, COUNT);
    for (uint32_t i = 0; i < COUNT; i++) {
        const float x = centers.axis[0][FIRST + i], z = centers.axis[2][FIRST + i];
        CHECK(i % 5 == 4 ? isnan(x) : x == (float)i && z == 3);
    }
    mote_points_destroy(&centers, test_context());
    mote_cloud_release(cloud);
}
