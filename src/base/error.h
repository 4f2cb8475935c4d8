#ifndef MOTE_BASE_ERROR_H
#define MOTE_BASE_ERROR_H

#include <mote/context.h>

#include <stdarg.h>

#define MOTE_PRINTF(format_index) __attribute__((format(printf, format_index, (format_index) + 1)))

/* Fills *error, if there is one. */
void mote_error_set(mote_error *error, mote_status status, const char *format, ...) MOTE_PRINTF(3);

/* The same, with the value false, so that a failure is one line: `return MOTE_FAIL(...)`. */
#define MOTE_FAIL(error, ...) (mote_error_set((error), __VA_ARGS__), false)

/* Puts "name: " before the message, unless it is there. A long name gives way, so that the cause is
 * never cut. */
void mote_error_blame(mote_error *error, const char *name);

/* Hands "name: message" to a caller's callback. Both the callback and the name may be NULL. */
void mote_warn(void (*warn)(void *user, const char *message), void *user, const char *name,
               const char *format, va_list arguments) __attribute__((format(printf, 4, 0)));

/* Replaces control characters and broken UTF-8 with '?', so that text from a file stays text. */
void mote_text_make_printable(char *text);

#endif
