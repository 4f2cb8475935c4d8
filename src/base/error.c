#include "base/error.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

void mote_error_set(mote_error *error, mote_status status, const char *format, ...) {
    if (!error) return;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(error->message, sizeof error->message, format, arguments);
    va_end(arguments);
    error->status = status;
    mote_text_make_printable(error->message);
}

void mote_error_blame(mote_error *error, const char *name) {
    if (!error) return;
    const size_t longest_name = sizeof error->message / 2;
    const size_t length = strlen(name);
    if (strncmp(error->message, name, length) == 0 && error->message[length] == ':') return;
    const bool shorten = length > longest_name;
    const mote_error cause = *error;
    mote_error_set(error, cause.status, "%s%s: %s", shorten ? "..." : "",
                   shorten ? name + length - longest_name : name, cause.message);
}

/* The length of the printable character at text, or 0. */
static size_t printable_length(const unsigned char *text) {
    if (text[0] < 0x80) return text[0] >= ' ' && text[0] != 0x7F;
    if (text[0] < 0xC2 || text[0] > 0xF4) return 0;
    const size_t length = text[0] < 0xE0 ? 2 : text[0] < 0xF0 ? 3 : 4;
    uint32_t code = text[0] & 0x7FU >> length;
    for (size_t i = 1; i < length; i++) {
        if ((text[i] & 0xC0) != 0x80) return 0;
        code = code << 6 | (text[i] & 0x3FU);
    }
    /* Lower codes are C1 controls, or overlong forms that a lax terminal could take for any. */
    const uint32_t least = length == 2 ? 0xA0 : length == 3 ? 0x800 : 0x10000;
    const bool surrogate = code >= 0xD800 && code <= 0xDFFF;
    return code >= least && code <= 0x10FFFF && !surrogate ? length : 0;
}

void mote_text_make_printable(char *text) {
    while (*text) {
        const size_t length = printable_length((const unsigned char *)text);
        if (length == 0) *text++ = '?';
        text += length;
    }
}

void mote_warn(void (*warn)(void *user, const char *message), void *user, const char *name,
               const char *format, va_list arguments) {
    if (!warn) return;
    mote_error warning = {0};
    vsnprintf(warning.message, sizeof warning.message, format, arguments);
    mote_text_make_printable(warning.message);
    if (name) mote_error_blame(&warning, name);
    warn(user, warning.message);
}
