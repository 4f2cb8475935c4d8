/* RDX files as tables, whatever they hold. */
#include "base/builder.h"
#include "support/rdx.h"
#include "support/test.h"

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

enum { CHUNK = 4096 };

/* Random bytes in a channel of every scalar. */
static mote_table *mixed_table(uint32_t count) {
    static const char *const names[] = {"z", "y", "x", "a \"b\"", "é", "f", "e", "d", "c", "b"};
    mote_channel channels[10];
    for (int i = 0; i < 10; i++) {
        channels[i] = (mote_channel){names[i], (mote_scalar)i, 1 + i % 4};
    }
    const mote_bundle bundles[] = {{"second", channels, 7, "{\"n\": [1, 2.50]}", 2, false},
                                   {"first", channels + 7, 3, NULL, 0, false}};
    mote_table *table = mote_table_create(test_context(), count, &test_error);
    CHECK_OK(mote_table_set_meta(table, "{\"title\":\"caf\\u00e9\"}", &test_error));
    CHECK_OK(mote_table_add(table, &bundles[0], &test_error) &&
             mote_table_add(table, &bundles[1], &test_error));
    for (int c = 0; c < 10; c++) {
        uint8_t *bytes = mote_table_write(table, bundles[c / 7].name, names[c], &test_error);
        for (size_t i = 0; i < count * mote_channel_size(&channels[c]); i++) {
            bytes[i] = (uint8_t)(test_random() % 4 * 85);
        }
    }
    return table;
}

typedef struct server {
    test_bytes folder;
    int requests;
    mote_request last;
} server;

static server serve(test_bytes file) {
    test_bytes *files = test_alloc((file.beside_count + 1) * sizeof *files);
    for (size_t i = 0; i <= file.beside_count; i++) {
        files[i] = i < file.beside_count ? file.beside[i] : file;
    }
    return (server){.folder = {.beside = files, .beside_count = file.beside_count + 1}};
}

static bool fetch(void *user, const mote_request *request, mote_output *output, mote_error *error) {
    server *self = user;
    self->requests++;
    self->last = *request;
    return test_fetch(&self->folder, request, output, error);
}

static void check_and_destroy(mote_table *actual, const mote_table *expected) {
    test_check_same_tables(actual, expected);
    mote_table_destroy(actual);
}

TEST(rdx_holds_any_table_bit_for_bit_in_every_form) {
    static const uint32_t counts[] = {0, 1, CHUNK, 2 * CHUNK + 5};
    for (int i = 0; i < 12; i++) {
        mote_table *table = mixed_table(counts[i / 3]);
        const test_bytes file = test_rdx_write(table, (test_rdx_form)(i % 3));
        server files = serve(file);
        const char *url = "https://example.invalid/a/sc%65ne.rdx?v=1/2#top";
        check_and_destroy(mote_rdx_read(test_context(), url, fetch, &files, &test_error), table);
        if (i % 3 != TEST_RDX_SET) {
            check_and_destroy(
                mote_rdx_read_memory(test_context(), file.bytes, file.size, &test_error), table);
        }
        mote_table_destroy(table);
    }
}

TEST(rdx_set_has_the_bytes_of_the_whole_file_at_any_number_of_threads) {
    test_context_with_threads(3);
    mote_table *table = mixed_table(4 * CHUNK + 1);
    const test_bytes whole = test_rdx_write(table, TEST_RDX_PIPED);
    mote_context *alone = mote_context_create(&(mote_context_desc){.threads = 1}, &test_error);
    mote_table *twin = mote_rdx_read_memory(alone, whole.bytes, whole.size, &test_error);
    CHECK_OK(twin);
    test_bytes set = test_rdx_write(twin, TEST_RDX_SET);
    CHECK(set.beside_count == 5 && strcmp(set.beside[4].name, "scene-4.rdx") == 0);
    for (size_t i = 0; i < set.beside_count; i++) {
        test_put(&set, set.beside[i].bytes, set.beside[i].size);
    }
    CHECK(set.size == whole.size && memcmp(set.bytes, whole.bytes, whole.size) == 0);
    mote_table_destroy(twin);
    mote_context_destroy(alone);
    mote_table_destroy(table);
}

TEST(rdx_chunks_come_in_any_order_with_one_request_each) {
    mote_table *table = mixed_table(2 * CHUNK + 5);
    for (int form = TEST_RDX_PIPED; form <= TEST_RDX_SET; form++) {
        server files = serve(test_rdx_write(table, (test_rdx_form)form));
        mote_rdx *rdx = mote_rdx_open(test_context(), "scene.rdx", fetch, &files, &test_error);
        CHECK_OK(rdx);
        CHECK(files.requests == 1 && files.last.size == 65536);
        const mote_rdx_info *info = mote_rdx_get_info(rdx);
        mote_table *whole = mote_table_copy(info->shape, &test_error);
        CHECK_OK(info->chunk_count == 3 && mote_table_resize(whole, info->count, &test_error));
        for (uint32_t index = 3; index-- > 0;) {
            const mote_rdx_chunk place = mote_rdx_locate(rdx, index);
            mote_table *rows = mote_rdx_read_chunk(rdx, index, &test_error);
            CHECK_OK(rows &&
                     mote_table_copy_rows(whole, place.first, rows, 0, place.count, &test_error));
            CHECK_EQUAL(files.last.offset, form == TEST_RDX_SET ? 0 : place.offset);
            mote_table_destroy(rows);
        }
        CHECK(files.requests == 4 && mote_rdx_locate(rdx, 3).size == 0);
        CHECK_FAILS(mote_rdx_read_chunk(rdx, 3, &test_error), MOTE_INVALID_ARGUMENT, "no chunk 3");
        check_and_destroy(whole, table);
        mote_rdx_close(rdx);
    }
    mote_table_destroy(table);
}

TEST(rdx_header_longer_than_the_first_request_takes_one_more) {
    for (int i = 0; i < 8; i++) {
        mote_table *table = mixed_table(3);
        const int base = (int)mote_rdx_header_size(test_rdx_write(table, TEST_RDX_SET).bytes);
        char *meta = test_alloc(1 << 17);
        snprintf(meta, 1 << 17, "{%*s%s", 65536 - base + 16 * (i / 2 - 1), "",
                 mote_table_meta(table) + 1);
        CHECK_OK(mote_table_set_meta(table, meta, &test_error));
        const test_bytes file = test_rdx_write(table, i % 2 ? TEST_RDX_SET : TEST_RDX_PIPED);
        server files = serve(file);
        check_and_destroy(mote_rdx_read(test_context(), "scene.rdx", fetch, &files, &test_error),
                          table);
        CHECK_EQUAL(files.requests, mote_rdx_header_size(file.bytes) < 65536 ? 2 : 3);
        mote_table_destroy(table);
    }
}

TEST(rdx_chunk_fetched_by_the_caller_must_be_the_one_asked_for) {
    mote_table *table = mote_table_create(test_context(), 2 * CHUNK, &test_error);
    const test_bytes file = test_rdx_write(table, TEST_RDX_PIPED);
    const size_t header = (size_t)mote_rdx_header_size(file.bytes);
    CHECK_FAILS(mote_rdx_parse(test_context(), file.bytes, header - 1, &test_error), MOTE_TRUNCATED,
                "header");
    mote_rdx *rdx = mote_rdx_parse(test_context(), file.bytes, header, &test_error);
    CHECK_OK(rdx);
    const size_t size = (size_t)mote_rdx_locate(rdx, 1).size;
    const uint8_t *second = file.bytes + file.size - size;
    CHECK_FAILS(mote_rdx_decode_chunk(rdx, 0, second, size, &test_error), MOTE_CORRUPT,
                "from row 4096");
    CHECK_FAILS(mote_rdx_decode_chunk(rdx, 1, second, size - 1, &test_error), MOTE_TRUNCATED,
                "chunk 1");
    CHECK_FAILS(mote_rdx_decode_chunk(rdx, 1, file.bytes, file.size, &test_error), MOTE_CORRUPT,
                "longer");
    CHECK_FAILS(mote_rdx_read_chunk(rdx, 1, &test_error), MOTE_INVALID_ARGUMENT, "no file");
    CHECK_OK(mote_table_resize(table, CHUNK, &test_error));
    check_and_destroy(mote_rdx_decode_chunk(rdx, 1, second, size, &test_error), table);
    mote_rdx_close(rdx);
    mote_table_destroy(table);
}

TEST(rdx_on_the_disk_is_read_by_ranges) {
    CHECK_FAILS(mote_rdx_read(test_context(), "no/such/scene.rdx", NULL, NULL, &test_error),
                MOTE_IO, "cannot open");
    mote_table *table = mixed_table(CHUNK + 5);
    for (int i = 0; i < 2; i++) {
        char folder[] = "/tmp/mote-rdx-XXXXXX", paths[3][64];
        CHECK(mkdtemp(folder));
        const server files = serve(test_rdx_write(table, i ? TEST_RDX_SET : TEST_RDX_PIPED));
        const size_t count = files.folder.beside_count;
        for (size_t f = 0; f < count; f++) {
            const test_bytes *file = &files.folder.beside[f];
            snprintf(paths[f], sizeof paths[f], "%s/%s", folder, file->name);
            FILE *out = fopen(paths[f], "wb");
            CHECK(out && fwrite(file->bytes, 1, file->size, out) == file->size && fclose(out) == 0);
        }
        mote_table *read = mote_rdx_read(test_context(), paths[count - 1], NULL, NULL, &test_error);
        for (size_t f = 0; f < count; f++) {
            unlink(paths[f]);
        }
        rmdir(folder);
        check_and_destroy(read, table);
    }
    mote_table_destroy(table);
}

TEST(rdx_leaves_out_transient_bundles_and_refuses_what_others_would_misread) {
    const mote_channel digits = {"12", MOTE_UINT8, 1};
    mote_table *table = mixed_table(5), *more = mote_table_copy(table, &test_error);
    mote_bundle scratch = {
        .name = "scratch", .channels = &digits, .channel_count = 1, .transient = true};
    CHECK_OK(mote_table_add(more, &scratch, &test_error));
    const test_bytes file = test_rdx_write(more, TEST_RDX_PIPED);
    check_and_destroy(mote_rdx_read_memory(test_context(), file.bytes, file.size, &test_error),
                      table);
    mote_builder out = mote_builder_make(test_context());
    CHECK_FAILS(mote_rdx_write(table, 1000, NULL, &out.output, &test_error), MOTE_INVALID_ARGUMENT,
                "4096");
    scratch.transient = false;
    CHECK_OK(mote_table_add(table, &scratch, &test_error));
    CHECK_FAILS(mote_rdx_write(table, 0, NULL, &out.output, &test_error), MOTE_INVALID_ARGUMENT,
                "\"12\"");
    CHECK_EQUAL(out.buffer.size, 0);
    mote_table_destroy(more);
    mote_table_destroy(table);
}

static bool write_and_read(void *table) {
    mote_builder out = mote_builder_make(test_context());
    mote_table *back = NULL;
    if (mote_rdx_write(table, CHUNK, NULL, &out.output, &test_error)) {
        server files =
            serve((test_bytes){.bytes = out.buffer.bytes, .size = out.buffer.size, .name = "a"});
        back = mote_rdx_read(test_context(), "a", fetch, &files, &test_error);
    }
    const bool done = back;
    mote_table_destroy(back);
    mote_builder_free(&out);
    return done;
}

TEST(rdx_tables_survive_each_failed_allocation) {
    const mote_channel flag = {"flag", MOTE_UINT8, 1};
    mote_table *table = mote_table_create(test_context(), CHUNK + 1, &test_error);
    CHECK_OK(
        mote_table_add(table, &(mote_bundle){"b", &flag, 1, "{\"a\":1}", 0, false}, &test_error));
    test_check_out_of_memory(write_and_read, table);
    mote_table_destroy(table);
}
