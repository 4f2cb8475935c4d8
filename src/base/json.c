#include "base/json.h"

#include "base/error.h"

#include <inttypes.h>

static bool is(const mote_json *value, mote_json_type type) {
    return value && value->type == type;
}

static const mote_json *unless_null(const mote_json *value) {
    return value->type == MOTE_JSON_NULL ? NULL : value;
}

/* Of two members with one key the last counts, as in JavaScript. */
const mote_json *mote_json_get(const mote_json *object, const char *key) {
    for (uint32_t i = is(object, MOTE_JSON_OBJECT) ? object->count : 0; i-- > 0;) {
        if (strcmp(object->items[i].key, key) == 0) return unless_null(&object->items[i]);
    }
    return NULL;
}

const mote_json *mote_json_at(const mote_json *array, uint64_t index) {
    return index < mote_json_length(array) ? unless_null(&array->items[index]) : NULL;
}

const char *mote_json_string(const mote_json *value) {
    return is(value, MOTE_JSON_STRING) ? value->string : NULL;
}

uint32_t mote_json_length(const mote_json *array) {
    return is(array, MOTE_JSON_ARRAY) ? array->count : 0;
}

bool mote_json_is_true(const mote_json *value) {
    return is(value, MOTE_JSON_BOOL) && value->number != 0;
}

bool mote_json_is_string(const mote_json *value, const char *text) {
    return is(value, MOTE_JSON_STRING) && strcmp(value->string, text) == 0;
}

bool mote_json_number(const mote_json *value, double *number) {
    if (!is(value, MOTE_JSON_NUMBER)) return false;
    *number = value->number;
    return true;
}

bool mote_json_numbers(const mote_json *array, double *numbers, uint32_t count) {
    if (!is(array, MOTE_JSON_ARRAY) || array->count != count) return false;
    for (uint32_t i = 0; i < count; i++) {
        if (array->items[i].type != MOTE_JSON_NUMBER) return false;
    }
    for (uint32_t i = 0; i < count; i++) {
        numbers[i] = array->items[i].number;
    }
    return true;
}

bool mote_json_whole(const mote_json *value, uint64_t most, uint64_t *number) {
    if (!is(value, MOTE_JSON_NUMBER) || value->number < 0 || value->number > 0x1p53) return false;
    const uint64_t whole = (uint64_t)value->number;
    if ((double)whole != value->number || whole > most) return false;
    *number = whole;
    return true;
}

bool mote_json_need_whole(const mote_json *object, const char *key, uint64_t most, uint64_t *number,
                          mote_error *error) {
    const mote_json *value = mote_json_get(object, key);
    if (!value) return MOTE_FAIL(error, MOTE_CORRUPT, "\"%s\" is missing", key);
    if (mote_json_whole(value, most, number)) return true;
    return MOTE_FAIL(error, MOTE_CORRUPT, "\"%s\" is not a whole number from 0 to %" PRIu64, key,
                     most);
}

bool mote_json_allow_whole(const mote_json *object, const char *key, uint64_t most,
                           uint64_t *number, mote_error *error) {
    return !mote_json_get(object, key) || mote_json_need_whole(object, key, most, number, error);
}
