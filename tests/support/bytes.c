#include "support/bytes.h"

#include "base/bytes.h"
#include "base/memory.h"
#include "support/test.h"

#include <stdarg.h>
#include <stdio.h>

enum { BLOCK_BYTES = 50000 };

void test_put(test_bytes *out, const void *bytes, size_t size) {
    if (!out->bytes || out->size + size > out->capacity) {
        out->capacity = 2 * (out->size + size);
        uint8_t *larger = test_alloc(out->capacity);
        if (out->bytes) memcpy(larger, out->bytes, out->size);
        out->bytes = larger;
    }
    if (size > 0) memcpy(out->bytes + out->size, bytes, size);
    out->size += size;
}

void test_put_text(test_bytes *out, const char *format, ...) {
    char text[1024];
    va_list arguments;
    va_start(arguments, format);
    const size_t length = (size_t)vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    CHECK(length < sizeof text);
    test_put(out, text, length);
}

void test_put_integer(test_bytes *out, uint64_t value, size_t size) {
    test_put(out, &value, size);
}

test_bytes test_replace(test_bytes text, const char *old, const char *replacement) {
    size_t at = 0;
    while (!mote_span_starts_with((mote_span){text.bytes + at, text.size - at}, old)) {
        CHECK_THAT(++at < text.size, "%s is not there", old);
    }
    test_bytes copy = {.name = text.name, .beside = text.beside, .beside_count = text.beside_count};
    test_put(&copy, text.bytes, at);
    test_put_text(&copy, "%s", replacement);
    test_put(&copy, text.bytes + at + strlen(old), text.size - at - strlen(old));
    return copy;
}

static uint32_t gzip_checksum(test_bytes content) {
    uint32_t remainder = UINT32_MAX;
    for (size_t i = 0; i < content.size; i++) {
        remainder ^= content.bytes[i];
        for (int bit = 0; bit < 8; bit++) {
            remainder = remainder >> 1 ^ (remainder & 1 ? 0xEDB88320 : 0);
        }
    }
    return ~remainder;
}

static void put_blocks(test_bytes *out, test_bytes content,
                       void (*put_head)(test_bytes *out, uint64_t size, bool last)) {
    size_t done = 0;
    do {
        const size_t size = MOTE_MIN(content.size - done, BLOCK_BYTES);
        put_head(out, size, done + size == content.size);
        if (size > 0) test_put(out, content.bytes + done, size);
        done += size;
    } while (done < content.size);
}

static void put_deflate_head(test_bytes *out, uint64_t size, bool last) {
    test_put_integer(out, last, 1);
    test_put_integer(out, size, 2);
    test_put_integer(out, ~size, 2);
}

void test_put_gzip(test_bytes *out, test_bytes content) {
    test_put(out, "\x1F\x8B\x08\0\0\0\0\0\0\xFF", 10);
    put_blocks(out, content, put_deflate_head);
    test_put_integer(out, gzip_checksum(content), 4);
    test_put_integer(out, content.size, 4);
}

static void put_zstd_head(test_bytes *out, uint64_t size, bool last) {
    test_put_integer(out, size << 3 | last, 3);
}

void test_put_zstd(test_bytes *out, test_bytes content) {
    test_put(out, "\x28\xB5\x2F\xFD\0\x30", 6); /* no size, no checksum, a window of 64 KiB */
    put_blocks(out, content, put_zstd_head);
}

test_bytes test_text(const char *text) {
    test_bytes out = {0};
    test_put(&out, text, strlen(text));
    return out;
}

test_bytes test_data(const char *name) {
    size_t size;
    const uint8_t *bytes = test_read_file(test_data_path(name), &size);
    return (test_bytes){.bytes = (uint8_t *)bytes, .size = size, .capacity = size};
}
