/* The PLY decoder: which properties make a splat, and the walk over the elements. */
#include "base/error.h"
#include "format/decoder.h"
#include "format/ply_rows.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>

typedef struct ply_state {
    ply_header header;
    const ply_element *vertices;
    bool is_flat; /* 2DGS: there is no third scale */
    size_t element;
    ply_cursor cursor;
} ply_state;

static bool bind(const ply_element *vertices, const char *name, float *column, mote_error *error) {
    ply_property *property = mote_ply_find_property(vertices, name);
    if (!property) {
        return MOTE_FAIL(error, MOTE_UNSUPPORTED, "not a splat PLY: its vertices have no \"%s\"",
                         name);
    }
    property->column = column;
    return true;
}

static bool bind_sh(const ply_element *vertices, mote_decoding *decoding, mote_error *error) {
    int values = 0, degree = 0;
    for (size_t i = 0; i < vertices->property_count; i++) {
        values += strncmp(vertices->properties[i].name, "f_rest_", strlen("f_rest_")) == 0;
    }
    while (degree < MOTE_MAX_SH_DEGREE && 3 * mote_sh_coefficients(degree) < values) {
        degree++;
    }
    const int coefficients = mote_sh_coefficients(degree);
    if (values != 3 * coefficients) {
        return MOTE_FAIL(error, MOTE_UNSUPPORTED,
                         "%d f_rest properties fit no SH degree (0, 9, 24, 45 or 72 do)", values);
    }
    decoding->info.sh_degree = degree;
    for (int i = 0; i < values; i++) {
        char name[PLY_NAME_BYTES];
        snprintf(name, sizeof name, "f_rest_%d", i);
        const int column = MOTE_SH + 3 * (i % coefficients) + i / coefficients;
        if (!bind(vertices, name, decoding->batch->column[column], error)) return false;
    }
    return true;
}

static bool bind_columns(ply_state *ply, mote_decoding *decoding, mote_error *error) {
    static const char *const names[MOTE_SH] = {
        "x",     "y",     "z",     "scale_0", "scale_1", "scale_2", "rot_1",
        "rot_2", "rot_3", "rot_0", "opacity", "f_dc_0",  "f_dc_1",  "f_dc_2",
    };
    ply->is_flat = !mote_ply_find_property(ply->vertices, "scale_2");
    for (int column = 0; column < MOTE_SH; column++) {
        if (column == MOTE_LOG_SCALE + 2 && ply->is_flat) continue;
        if (!bind(ply->vertices, names[column], decoding->batch->column[column], error))
            return false;
    }
    return bind_sh(ply->vertices, decoding, error);
}

/* Refuses a header that promises more than the file can hold, before any of it is read. */
static bool check_size(const ply_state *ply, uint64_t file_size, mote_error *error) {
    const ply_element *vertices = ply->vertices;
    const uint64_t least_row_bytes =
        ply->header.encoding == PLY_ASCII ? vertices->property_count : vertices->row_bytes;
    const uint64_t room = (file_size - ply->header.bytes) / least_row_bytes;
    if (file_size >= ply->header.bytes && vertices->rows > room) {
        return MOTE_FAIL(error, MOTE_TRUNCATED,
                         "truncated: the header promises %" PRIu64
                         " splats, and the file has room for %" PRIu64,
                         vertices->rows, room);
    }
    if (vertices->rows <= MOTE_MAX_SPLATS) return true;
    return MOTE_FAIL(error, MOTE_LIMIT,
                     "the header promises %" PRIu64 " splats, and the limit is %u", vertices->rows,
                     MOTE_MAX_SPLATS);
}

static bool begin(ply_state *ply, mote_decoding *decoding, mote_error *error) {
    ply->vertices = mote_ply_find_element(&ply->header, "vertex");
    if (!ply->vertices) return MOTE_FAIL(error, MOTE_UNSUPPORTED, "the PLY has no vertex element");
    if (!bind_columns(ply, decoding, error) || !check_size(ply, decoding->size, error))
        return false;
    mote_info *info = &decoding->info;
    info->count = (uint32_t)ply->vertices->rows;
    info->antialiased = ply->header.antialiased;
    info->axes = MOTE_AXES_RDF;
    memcpy(info->up, ply->header.up, sizeof info->up);
    if (info->up[0] == 0 && info->up[1] == 0 && info->up[2] == 0) info->up[1] = -1;
    return mote_decoding_begin(decoding, error);
}

static bool emit(const ply_state *ply, mote_decoding *decoding, mote_error *error) {
    for (uint32_t row = 0; ply->is_flat && row < decoding->batch->count; row++) {
        decoding->batch->column[MOTE_LOG_SCALE + 2][row] = -INFINITY;
    }
    return mote_decoding_emit(decoding, error);
}

/* Elements before the vertices are walked and dropped; those after them are never looked at. */
static bool read_elements(ply_state *ply, mote_decoding *decoding, mote_span *input,
                          mote_error *error) {
    while (&ply->header.elements[ply->element] <= ply->vertices) {
        const ply_element *element = &ply->header.elements[ply->element];
        uint32_t skipped = 0;
        uint32_t *filled = element == ply->vertices ? &decoding->batch->count : &skipped;
        if (!mote_ply_read_rows(element, ply->header.encoding, &ply->cursor, input, decoding->ended,
                                filled, MOTE_BATCH_ROWS, error)) {
            return false;
        }
        const bool done = ply->cursor.row == element->rows;
        if (!done && *filled < MOTE_BATCH_ROWS) {
            return !decoding->ended ||
                   MOTE_FAIL(error, MOTE_TRUNCATED,
                             "truncated: the data ends after %" PRIu64 " of %" PRIu64 " %s rows",
                             ply->cursor.row, element->rows, element->name);
        }
        if (element == ply->vertices && !emit(ply, decoding, error)) return false;
        if (done) {
            ply->element++;
            ply->cursor = (ply_cursor){0};
        }
    }
    mote_span_take(input, input->size);
    return true;
}

static bool decode(void *state, mote_decoding *decoding, mote_span *input, mote_error *error) {
    ply_state *ply = state;
    if (!ply->header.complete) {
        if (!mote_ply_header_parse(&ply->header, decoding->context, input, decoding->ended,
                                   error)) {
            return false;
        }
        if (!ply->header.complete) return true;
        if (!begin(ply, decoding, error)) return false;
    }
    return read_elements(ply, decoding, input, error);
}

static void release(void *state, mote_context *context) {
    mote_buffer_free(context, &((ply_state *)state)->header.properties);
}

const mote_decoder mote_ply_decoder = {.format = "ply",
                                       .recognise = mote_ply_recognise,
                                       .state_size = sizeof(ply_state),
                                       .decode = decode,
                                       .release = release};
