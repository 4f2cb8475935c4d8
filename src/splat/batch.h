/* The one interchange: readers and generators emit batches of float columns, and sinks (writers,
 * the cloud builder) take them. Values are as a 3DGS PLY stores them, so nothing is lost. */
#ifndef MOTE_SPLAT_BATCH_H
#define MOTE_SPLAT_BATCH_H

#include <mote/cloud.h>

#define MOTE_SH_C0 0.28209479177387814

enum {
    MOTE_BATCH_ROWS = 1024,
    MOTE_MAX_SH_COEFFICIENTS = 24,
};

/* Coefficients per colour channel, without the constant one: 0, 3, 8, 15, 24. */
static inline int mote_sh_coefficients(int degree) {
    return (degree + 1) * (degree + 1) - 1;
}

/* The first column of each field. */
enum {
    MOTE_CENTER = 0,    /* x, y, z */
    MOTE_LOG_SCALE = 3, /* logarithms of three standard deviations; minus infinity is flat */
    MOTE_ROTATION = 6,  /* x, y, z, w of any length; all zero means none */
    MOTE_OPACITY = 10,  /* the logit of alpha */
    MOTE_DC = 11,       /* r, g, b: the base colour is 0.5 + MOTE_SH_C0 * dc, sRGB-encoded */
    MOTE_SH = 14,       /* coefficient k of colour channel c is column MOTE_SH + 3k + c */
    MOTE_MAX_COLUMNS = MOTE_SH + 3 * MOTE_MAX_SH_COEFFICIENTS,
};

static inline int mote_batch_columns(int sh_degree) {
    return MOTE_SH + 3 * mote_sh_coefficients(sh_degree);
}

typedef struct mote_batch {
    uint32_t count;
    int sh_degree;
    /* The padding keeps the cells of a row out of each other's cache sets. */
    float column[MOTE_MAX_COLUMNS][MOTE_BATCH_ROWS + 16];
} mote_batch;

/* The first member of each kind of sink. A source calls begin once, take for each batch and end
 * once, all from one thread, and stops at the first failure. */
typedef struct mote_sink {
    /* info->count is what the source promises; a damaged file may deliver fewer. */
    bool (*begin)(struct mote_sink *sink, const mote_info *info, mote_error *error);
    /* The sink may change the batch. */
    bool (*take)(struct mote_sink *sink, mote_batch *batch, mote_error *error);
    /* info is now final. */
    bool (*end)(struct mote_sink *sink, const mote_info *info, mote_error *error);
} mote_sink;

#endif
