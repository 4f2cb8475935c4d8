/* JSON as a tree of values. Every function takes NULL for a value that is not there, so lookups
 * chain: mote_json_get(mote_json_get(root, "means"), "mins"). */
#ifndef MOTE_BASE_JSON_H
#define MOTE_BASE_JSON_H

#include "base/bytes.h"

#include <mote/context.h>

enum { MOTE_JSON_MAX_DEPTH = 256, MOTE_JSON_MAX_VALUES = 1 << 24 };

typedef enum mote_json_type {
    MOTE_JSON_NULL,
    MOTE_JSON_BOOL,
    MOTE_JSON_NUMBER,
    MOTE_JSON_STRING,
    MOTE_JSON_ARRAY,
    MOTE_JSON_OBJECT,
} mote_json_type;

typedef struct mote_json {
    mote_json_type type;
    uint32_t count;          /* of an array's items or an object's members */
    struct mote_json *items; /* in the order of the text */
    const char *key;         /* if this is a member of an object */
    const char *string;      /* without escapes */
    double number;           /* finite; 0 or 1 for a bool */
    mote_span source;        /* this value's part of the parsed text */
} mote_json;

/* Allows a byte order mark before, and spaces or zeros behind. The result is one block, for
 * mote_free; only `source` points into the text. */
mote_json *mote_json_parse(mote_context *context, mote_span text, mote_error *error);

/* These give NULL for a wrong type, a missing member and a JSON null. */
const mote_json *mote_json_get(const mote_json *object, const char *key);
const mote_json *mote_json_at(const mote_json *array, uint64_t index);
const char *mote_json_string(const mote_json *value);

/* 0 unless it is an array. */
uint32_t mote_json_length(const mote_json *array);
bool mote_json_is_true(const mote_json *value);
bool mote_json_is_string(const mote_json *value, const char *text);

/* These leave the result alone and give false if the value is missing or of another kind. */
bool mote_json_number(const mote_json *value, double *number);
bool mote_json_numbers(const mote_json *array, double *numbers, uint32_t count);
bool mote_json_whole(const mote_json *value, uint64_t most, uint64_t *number);

/* A member that must be a whole number from 0 to `most`. The error names the key. */
bool mote_json_need_whole(const mote_json *object, const char *key, uint64_t most, uint64_t *number,
                          mote_error *error);

/* The same, but a missing member leaves *number as it is. */
bool mote_json_allow_whole(const mote_json *object, const char *key, uint64_t most,
                           uint64_t *number, mote_error *error);

#endif
