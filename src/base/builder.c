#include "base/builder.h"

#include "base/number.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

static bool append(mote_output *output, const void *bytes, size_t size, mote_error *error) {
    mote_put((mote_builder *)output, bytes, size);
    return mote_builder_check((mote_builder *)output, error);
}

static bool rewrite_start(mote_output *output, const void *bytes, size_t size, mote_error *error) {
    const mote_builder *builder = (mote_builder *)output;
    if (!mote_builder_check(builder, error)) return false;
    memcpy(builder->buffer.bytes, bytes, MOTE_MIN(size, builder->buffer.size));
    return true;
}

mote_builder mote_builder_make(mote_context *context) {
    return (mote_builder){.output = {append, rewrite_start}, .context = context};
}

void mote_builder_free(mote_builder *builder) {
    mote_buffer_free(builder->context, &builder->buffer);
}

bool mote_builder_check(const mote_builder *builder, mote_error *error) {
    if (builder->failure.status == MOTE_OK) return true;
    if (error) *error = builder->failure;
    return false;
}

bool mote_builder_flush(mote_builder *builder, mote_output *output, mote_error *error) {
    const size_t size = builder->buffer.size;
    builder->buffer.size = 0;
    return mote_builder_check(builder, error) &&
           (size == 0 || output->write(output, builder->buffer.bytes, size, error));
}

void mote_put(mote_builder *builder, const void *bytes, size_t size) {
    if (builder->failure.status != MOTE_OK) return;
    mote_buffer_append(builder->context, &builder->buffer, bytes, size, &builder->failure);
}

void mote_put_integer(mote_builder *builder, uint64_t value, size_t size) {
    mote_put(builder, &value, size);
}

void mote_put_padding(mote_builder *builder, size_t multiple, uint8_t byte) {
    for (size_t i = (multiple - builder->buffer.size % multiple) % multiple; i > 0; i--) {
        mote_put(builder, &byte, 1);
    }
}

void mote_put_text(mote_builder *builder, const char *format, ...) {
    mote_buffer *buffer = &builder->buffer;
    va_list arguments;
    va_start(arguments, format);
    const size_t length = (size_t)vsnprintf(NULL, 0, format, arguments);
    va_end(arguments);
    if (builder->failure.status != MOTE_OK ||
        !mote_buffer_reserve(builder->context, buffer, length + 1, &builder->failure)) {
        return;
    }
    va_start(arguments, format);
    vsnprintf((char *)buffer->bytes + buffer->size, length + 1, format, arguments);
    va_end(arguments);
    buffer->size += length;
}

enum { NUMBER_BYTES = 48 };

/* Whatever printf writes that is not part of a number is the locale's decimal point. */
static void print_number(char text[NUMBER_BYTES], double value, int digits) {
    snprintf(text, NUMBER_BYTES, "%.*g", digits, value);
    char *point = text + strspn(text, "0123456789+-e");
    const char *fraction = point + strcspn(point, "0123456789");
    if (*fraction) *point++ = '.';
    memmove(point, fraction, strlen(fraction) + 1);
}

static void put_number(mote_builder *builder, double value, bool is_float) {
    char text[NUMBER_BYTES];
    for (int digits = is_float ? 6 : 15; digits <= 17; digits++) {
        double read_back = 0;
        print_number(text, value, digits);
        mote_parse_double(text, strlen(text), &read_back);
        if ((is_float ? (double)(float)read_back : read_back) == value) break;
    }
    mote_put(builder, text, strlen(text));
}

void mote_put_float(mote_builder *builder, float value) {
    put_number(builder, value, true);
}

void mote_put_double(mote_builder *builder, double value) {
    put_number(builder, value, false);
}

void mote_put_quoted(mote_builder *builder, const char *text) {
    mote_put(builder, "\"", 1);
    for (; *text; text++) {
        if ((uint8_t)*text < ' ' || *text == 0x7F) {
            mote_put_text(builder, "\\u%04x", *text);
            continue;
        }
        if (*text == '"' || *text == '\\') mote_put(builder, "\\", 1);
        mote_put(builder, text, 1);
    }
    mote_put(builder, "\"", 1);
}
