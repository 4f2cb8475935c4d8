/* Writes binary little-endian 3DGS PLY, with every value exactly as the batches hold it. */
#include "base/memory.h"
#include "format/encoder.h"

#include <stdio.h>

enum { ZERO = -1, MAX_PROPERTIES = MOTE_MAX_COLUMNS + 3, ROWS_PER_WRITE = 64 };

typedef struct property {
    char name[24];
    int column; /* or ZERO */
} property;

/* Lists the properties in their customary order, and returns how many there are. */
static int list_properties(int sh_degree, property *properties) {
    static const property before_sh[] = {
        {"x", MOTE_CENTER},
        {"y", MOTE_CENTER + 1},
        {"z", MOTE_CENTER + 2},
        {"nx", ZERO},
        {"ny", ZERO},
        {"nz", ZERO},
        {"f_dc_0", MOTE_DC},
        {"f_dc_1", MOTE_DC + 1},
        {"f_dc_2", MOTE_DC + 2},
    };
    static const property after_sh[] = {
        {"opacity", MOTE_OPACITY},       {"scale_0", MOTE_LOG_SCALE},
        {"scale_1", MOTE_LOG_SCALE + 1}, {"scale_2", MOTE_LOG_SCALE + 2},
        {"rot_0", MOTE_ROTATION + 3},    {"rot_1", MOTE_ROTATION},
        {"rot_2", MOTE_ROTATION + 1},    {"rot_3", MOTE_ROTATION + 2},
    };
    const int coefficients = mote_sh_coefficients(sh_degree);
    int count = 0;
    for (size_t i = 0; i < MOTE_COUNT_OF(before_sh); i++) {
        properties[count++] = before_sh[i];
    }
    for (int i = 0; i < 3 * coefficients; i++, count++) {
        snprintf(properties[count].name, sizeof properties[count].name, "f_rest_%d", i);
        properties[count].column = MOTE_SH + 3 * (i % coefficients) + i / coefficients;
    }
    for (size_t i = 0; i < MOTE_COUNT_OF(after_sh); i++) {
        properties[count++] = after_sh[i];
    }
    return count;
}

/* The count has as many digits as the promised one, so that the header can be replaced. */
static bool put_header(mote_encoding *writer, uint32_t rows, bool again, mote_error *error) {
    const mote_info *info = &writer->info;
    property properties[MAX_PROPERTIES];
    const int count = list_properties(info->sh_degree, properties);

    char header[4096];
    size_t size = (size_t)snprintf(header, sizeof header,
                                   "ply\nformat binary_little_endian 1.0\n%selement vertex %0*u\n",
                                   info->antialiased ? "comment SplatRenderMode: mip\n" : "",
                                   snprintf(NULL, 0, "%u", info->count), rows);
    for (int i = 0; i < count; i++) {
        size += (size_t)snprintf(header + size, sizeof header - size, "property float %s\n",
                                 properties[i].name);
    }
    size += (size_t)snprintf(header + size, sizeof header - size, "end_header\n");
    return (again ? writer->output->rewrite_start : writer->output->write)(writer->output, header,
                                                                           size, error);
}

static bool write_header(void *state, mote_encoding *writer, mote_error *error) {
    (void)state;
    return put_header(writer, writer->info.count, false, error);
}

static bool write_rows(void *state, mote_encoding *writer, mote_batch *batch, mote_error *error) {
    (void)state;
    property properties[MAX_PROPERTIES];
    const size_t width = (size_t)list_properties(batch->sh_degree, properties);
    float rows[ROWS_PER_WRITE * MAX_PROPERTIES];
    for (uint32_t first = 0; first < batch->count; first += ROWS_PER_WRITE) {
        const size_t count = MOTE_MIN(batch->count - first, ROWS_PER_WRITE);
        for (size_t p = 0; p < width; p++) {
            const int column = properties[p].column;
            for (size_t row = 0; row < count; row++) {
                rows[row * width + p] = column == ZERO ? 0 : batch->column[column][first + row];
            }
        }
        if (!writer->output->write(writer->output, rows, count * width * sizeof *rows, error)) {
            return false;
        }
    }
    return true;
}

static bool check_count(void *state, mote_encoding *writer, mote_error *error) {
    (void)state;
    if (writer->written == writer->info.count) return true;
    if (writer->output->rewrite_start) return put_header(writer, writer->written, true, error);
    return MOTE_FAIL(error, MOTE_INVALID_ARGUMENT, "%u splats were promised and %u came",
                     writer->info.count, writer->written);
}

const mote_encoder mote_ply_encoder = {
    .format = "ply",
    .title = "PLY",
    .max_sh_degree = 4,
    .holds = MOTE_HOLDS_ANTIALIASED,
    .axes = MOTE_AXES_RDF,
    .begin = write_header,
    .take = write_rows,
    .end = check_count,
};
