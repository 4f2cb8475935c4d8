/* Loads and writes in the background, against the same calls on this thread. */
#include "base/memory.h"
#include "sog_files.h"
#include "support/tables.h"
#include "support/test.h"

#include <mote/task.h>

#include <stdatomic.h>
#include <time.h>

enum { COUNT = 5000, ROOM = 2 << 20, WORKERS = 3 };

static void nap(void) {
    nanosleep(&(struct timespec){.tv_nsec = 100000}, NULL);
}

/* Workers may not call the harness, so the room is made beforehand. */
typedef struct file {
    mote_output output;
    uint8_t *bytes;
    size_t size, room;
    mote_task *aborts; /* at the first write */
} file;

static bool append(mote_output *output, const void *bytes, size_t size, mote_error *error) {
    file *self = (file *)output;
    if (self->aborts) mote_task_abort(self->aborts);
    if (size > self->room - self->size) return MOTE_FAIL(error, MOTE_IO, "the disk is full");
    if (size > 0) memcpy(self->bytes + self->size, bytes, size);
    self->size += size;
    return true;
}

static file empty_file(size_t room) {
    return (file){.output.write = append, .bytes = test_alloc(room), .room = room};
}

static mote_cloud *random_cloud(mote_layout layout, bool has_palette) {
    mote_table *table = test_splat_table(COUNT, layout, MOTE_SH_EXT, has_palette ? 0 : 1);
    mote_table *palette =
        has_palette ? test_add_palette(table, (mote_sh_bundle){.degree = 1}, 40) : NULL;
    mote_cloud *cloud = mote_cloud_create(table, palette, &test_error);
    mote_table_destroy(table);
    mote_table_destroy(palette);
    CHECK_OK(cloud);
    return cloud;
}

static file written(const mote_cloud *cloud, const char *format) {
    file result = empty_file(ROOM);
    CHECK_OK(
        mote_cloud_write(cloud, &(mote_write_desc){.format = format}, &result.output, &test_error));
    return result;
}

static file random_ply(void) {
    mote_cloud *cloud = random_cloud(MOTE_LAYOUT_EXT, false);
    const file result = written(cloud, "ply");
    mote_cloud_release(cloud);
    return result;
}

static mote_task *load_task(file from, const mote_load_desc *desc) {
    mote_task *task =
        mote_task_load_memory(test_context(), from.bytes, from.size, desc, &test_error);
    CHECK_OK(task);
    return task;
}

static void follow_to_the_end(mote_task *task) {
    mote_task_start(task);
    for (float last = 0; mote_task_poll(task) < MOTE_TASK_DONE; nap()) {
        const float now = mote_task_progress(task);
        CHECK(now >= last);
        last = now;
    }
    CHECK_OK(mote_task_wait(task, &test_error));
    CHECK(mote_task_progress(task) == 1);
}

static void check_load(file from, mote_storage storage) {
    const mote_load_desc desc = {.storage = storage};
    mote_task *task = load_task(from, &desc);
    follow_to_the_end(task);
    mote_cloud *actual = mote_task_take_cloud(task, &test_error);
    mote_cloud *expected =
        mote_cloud_load_memory(test_context(), from.bytes, from.size, &desc, &test_error);
    CHECK_OK(actual && expected);
    CHECK_FAILS(mote_task_take_cloud(task, &test_error), MOTE_INVALID_ARGUMENT, "no cloud");
    mote_task_destroy(task);
    test_check_same_tables(mote_cloud_table(actual), mote_cloud_table(expected));
    CHECK_EQUAL(mote_cloud_palette(actual) != NULL, storage.keep_palette);
    if (storage.keep_palette) {
        test_check_same_tables(mote_cloud_palette(actual), mote_cloud_palette(expected));
    }
    mote_cloud_release(actual);
    mote_cloud_release(expected);
}

static void check_both_ways(mote_storage storage, const char *format) {
    mote_cloud *cloud = random_cloud(storage.layout, storage.keep_palette);
    const file expected = written(cloud, format);
    file actual = empty_file(ROOM);
    mote_task *task =
        mote_task_write(cloud, &(mote_write_desc){.format = format}, &actual.output, &test_error);
    mote_cloud_release(cloud);
    follow_to_the_end(task);
    mote_task_destroy(task);
    CHECK(actual.size == expected.size && memcmp(actual.bytes, expected.bytes, actual.size) == 0);
    check_load(actual, storage);
}

TEST(task_threads_give_the_same_bits_for_every_layout_and_for_a_palette) {
    for (int layout = 0; layout <= MOTE_LAYOUT_PACKED; layout++) {
        check_both_ways((mote_storage){.layout = (mote_layout)layout}, "ply");
        check_both_ways((mote_storage){.layout = (mote_layout)layout}, "spz");
        check_both_ways((mote_storage){.layout = (mote_layout)layout}, "rdx");
    }
    check_both_ways((mote_storage){.keep_palette = true}, "sog");
}

/* Stops a load in its middle, until the gate opens. */
typedef struct gate {
    atomic_bool is_reached, is_open;
    atomic_int calls_after;
} gate;

static bool wait_at_gate(void *user, float fraction) {
    gate *self = user;
    self->calls_after += self->is_reached;
    if (fraction > 0) self->is_reached = true;
    while (self->is_reached && !self->is_open) {
        nap();
    }
    return true;
}

static mote_task *held_load(file from, gate *at) {
    mote_task *task = load_task(from, &(mote_load_desc){.progress = wait_at_gate, .user = at});
    mote_task_start(task);
    while (!at->is_reached) {
        nap();
    }
    return task;
}

static void check_aborted(mote_task *task) {
    CHECK_FAILS(mote_task_take_cloud(task, &test_error), MOTE_CANCELLED, "aborted");
    CHECK(mote_task_poll(task) == MOTE_TASK_ABORTED && mote_task_progress(task) < 1);
    mote_task_destroy(task);
}

TEST(task_threads_abort_before_the_start_in_the_queue_and_in_mid_load) {
    const file ply = random_ply();
    gate gates[WORKERS] = {0}, unreached = {.is_open = true};
    const mote_load_desc watched = {.progress = wait_at_gate, .user = &unreached};
    mote_task *running[WORKERS], *fresh = load_task(ply, &watched);
    mote_task *queued = load_task(ply, &watched), *survivor = load_task(ply, NULL);
    for (int i = 0; i < WORKERS; i++) {
        running[i] = held_load(ply, &gates[i]);
    }
    mote_task_start(queued);
    mote_task_start(survivor);
    const mote_task_state states[] = {mote_task_poll(fresh), mote_task_poll(queued),
                                      mote_task_poll(running[0])};
    mote_task_abort(fresh);
    mote_task_start(fresh);
    mote_task_abort(queued);
    const bool either_ran = mote_task_wait(fresh, NULL) || mote_task_wait(queued, NULL);
    for (int i = 0; i < WORKERS; i++) {
        mote_task_abort(running[i]);
        gates[i].is_open = true;
    }
    CHECK(states[0] == MOTE_TASK_NEW && states[1] == MOTE_TASK_QUEUED &&
          states[2] == MOTE_TASK_RUNNING);
    CHECK(!either_ran && !unreached.is_reached && mote_task_progress(running[0]) > 0);
    check_aborted(fresh);
    check_aborted(queued);
    for (int i = 0; i < WORKERS; i++) {
        check_aborted(running[i]);
        CHECK_EQUAL(gates[i].calls_after, 0);
    }
    follow_to_the_end(survivor);
    mote_task_abort(survivor);
    CHECK_EQUAL(mote_task_poll(survivor), MOTE_TASK_DONE);
    mote_task_destroy(survivor);
}

TEST(task_threads_finish_writes_of_every_format_when_all_workers_are_taken) {
    static const char *const formats[] = {"ply", "compressed.ply", "spz", "sog",
                                          "glb", "splat",          "rad", "rdx"};
    enum { FORMATS = MOTE_COUNT_OF(formats) };
    mote_cloud *cloud = random_cloud(MOTE_LAYOUT_EXT, true);
    const file ply = random_ply();
    gate gates[WORKERS - 1] = {0};
    mote_task *held[] = {held_load(ply, &gates[0]), held_load(ply, &gates[1])};
    int succeeded = 0;
    for (int i = 0; i < FORMATS; i++) {
        file out = empty_file(ROOM);
        const mote_write_desc desc = {.format = formats[i]};
        mote_task *write = mote_task_write(cloud, &desc, &out.output, &test_error);
        succeeded += mote_task_wait(write, &test_error);
        mote_task *load = load_task(out, &(mote_load_desc){.name = i == 5 ? "a.splat" : NULL});
        succeeded += mote_task_wait(load, &test_error);
        mote_task_destroy(write);
        mote_task_destroy(load);
    }
    for (int i = 0; i < WORKERS - 1; i++) {
        gates[i].is_open = true;
        mote_task_destroy(held[i]);
    }
    mote_cloud_release(cloud);
    CHECK_OK(succeeded == 2 * FORMATS);
}

TEST(task_threads_leave_the_cloud_with_the_caller_when_a_write_fails_or_is_aborted) {
    mote_cloud *cloud = random_cloud(MOTE_LAYOUT_EXT, false);
    const file before = written(cloud, "ply");
    const mote_write_desc desc = {.name = "full.ply"};
    file small = empty_file(before.size / 2), large = empty_file(ROOM);
    mote_task *task = mote_task_write(cloud, &desc, &small.output, &test_error);
    CHECK_FAILS(mote_task_wait(task, &test_error), MOTE_IO, "full.ply: the disk is full");
    CHECK_EQUAL(mote_task_poll(task), MOTE_TASK_FAILED);
    mote_task_destroy(task);

    large.aborts = mote_task_write(cloud, &desc, &large.output, &test_error);
    check_aborted(large.aborts);
    CHECK(large.size < before.size);
    CHECK(memcmp(written(cloud, "ply").bytes, before.bytes, before.size) == 0);
    mote_cloud_release(cloud);
}

static void count_warning(void *user, const char *message) {
    *(int *)user += strstr(message, "dropped 1 splat") != NULL;
}

static bool refuse_fetch(void *user, const mote_request *request, mote_output *output,
                         mote_error *error) {
    (void)output;
    return MOTE_FAIL(error, MOTE_IO, "%s is on %s", request->path, (const char *)user);
}

TEST(task_threads_call_back_with_the_callers_own_pointer) {
    const file ply = random_ply();
    memset(ply.bytes + ply.size - 4, 0xFF, 4); /* a NaN */
    int warnings = 0;
    mote_task *task = load_task(ply, &(mote_load_desc){.warn = count_warning, .user = &warnings});
    follow_to_the_end(task);
    mote_task_destroy(task);
    CHECK_EQUAL(warnings, 1);

    const test_bytes meta = test_random_sog(2, 5, 0).meta;
    task = load_task((file){.bytes = meta.bytes, .size = meta.size},
                     &(mote_load_desc){.fetch = refuse_fetch, .user = "the moon"});
    CHECK_FAILS(mote_task_wait(task, &test_error), MOTE_IO, ".webp is on the moon");
    mote_task_destroy(task);
}

static bool try_load(void *user) {
    const file *ply = user;
    mote_task *task = mote_task_load_memory(test_context(), ply->bytes, ply->size,
                                            &(mote_load_desc){.name = "a.ply"}, &test_error);
    const bool loaded = task && mote_task_wait(task, &test_error);
    mote_task_destroy(task);
    return loaded;
}

TEST(task_threads_report_a_missing_file_and_a_lack_of_memory) {
    char path[] = "no-such-file.ply";
    mote_task *task = mote_task_load_file(test_context(), path, NULL, &test_error);
    path[0] = '\0';
    CHECK_FAILS(mote_task_take_cloud(task, &test_error), MOTE_IO, "no-such-file.ply: cannot open");
    mote_task_destroy(task);
    file ply = random_ply();
    test_check_out_of_memory(try_load, &ply);
}
