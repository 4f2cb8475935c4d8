#include "support/rdx.h"

#include "support/test.h"

static void pad(test_bytes *out) {
    while (out->size % 16 != 0) {
        test_put(out, "", 1);
    }
}

static test_bytes frame(const char *magic, test_bytes json, uint32_t payloads) {
    test_bytes out = test_text(magic);
    test_put_integer(&out, json.size, 4);
    test_put_integer(&out, payloads, 8);
    test_put(&out, json.bytes, json.size);
    pad(&out);
    return out;
}

test_bytes test_rdx_by_hand(const char *head, test_bytes chunk) {
    test_bytes json = {0};
    test_put_text(&json, "{%s,\"chunks\":[%zu]}", head, chunk.size);
    test_bytes file = frame("RDXH", json, 0);
    test_put(&file, chunk.bytes, chunk.size);
    return file;
}

test_bytes test_rdx_chunk_by_hand(const char *json, const test_bytes *payloads, uint32_t count,
                                  size_t element_size) {
    test_bytes chunk = frame("RDXC", test_text(json), count), body = {0};
    for (uint32_t p = 0; p < count; p++) {
        const size_t rows = payloads[p].size / element_size, start = body.size;
        test_bytes planes = {0};
        for (size_t i = 0; i < payloads[p].size; i++) {
            test_put(&planes, payloads[p].bytes + i % rows * element_size + i / rows, 1);
        }
        test_put_gzip(&body, planes);
        test_put_integer(&chunk, body.size - start, 4);
        pad(&body);
    }
    pad(&chunk);
    test_put(&chunk, body.bytes, body.size);
    return chunk;
}

enum { MOST_CHUNKS = 16 };

typedef struct capture {
    mote_output output;
    test_bytes file, *chunks;
} capture;

static bool write_bytes(mote_output *output, const void *bytes, size_t size, mote_error *error) {
    (void)error;
    test_put(&((capture *)output)->file, bytes, size);
    return true;
}

static bool rewrite_start(mote_output *output, const void *bytes, size_t size, mote_error *error) {
    (void)error;
    CHECK(size <= ((capture *)output)->file.size);
    memcpy(((capture *)output)->file.bytes, bytes, size);
    return true;
}

static bool write_chunk(void *user, const char *name, const void *bytes, size_t size,
                        mote_error *error) {
    (void)error;
    capture *self = user;
    CHECK(self->file.beside_count < MOST_CHUNKS);
    test_bytes *chunk = &self->chunks[self->file.beside_count++];
    chunk->name = memcpy(test_alloc(strlen(name) + 1), name, strlen(name) + 1);
    test_put(chunk, bytes, size);
    return true;
}

test_bytes test_rdx_write(const mote_table *table, test_rdx_form form) {
    capture self = {.output = {write_bytes, form == TEST_RDX_PIPED ? NULL : rewrite_start},
                    .chunks = test_alloc(MOST_CHUNKS * sizeof *self.chunks)};
    const mote_write_desc desc = {.name = "out/scene.rdx",
                                  .write_chunk = form == TEST_RDX_SET ? write_chunk : NULL,
                                  .user = &self};
    CHECK_OK(mote_rdx_write(table, 4096, &desc, &self.output, &test_error));
    self.file.name = "scene.rdx";
    self.file.beside = self.chunks;
    return self.file;
}
