/* Splats and SH as the words of a layout or a codec, wherever those lie. */
#ifndef MOTE_SPLAT_LAYOUT_H
#define MOTE_SPLAT_LAYOUT_H

#include "base/matrix.h"
#include "splat/batch.h"

#include <mote/splats.h>

/* Four words of one splat: an element of a channel, and a texel on the GPU. */
typedef struct mote_texel {
    uint32_t word[4];
} mote_texel;

enum {
    MOTE_MAX_SH_VALUES = 3 * MOTE_MAX_SH_COEFFICIENTS,
    MOTE_MAX_SH_TEXELS = MOTE_MAX_SH_COEFFICIENTS / 4,
    MOTE_MAX_LOG_SCALE = 88, /* beyond this a scale overflows a float */
};

static inline bool mote_are_finite(const float *values, size_t count) {
    bool finite = true;
    for (size_t i = 0; i < count; i++) {
        finite &= isfinite(values[i]) != 0;
    }
    return finite;
}

typedef struct mote_splat_array {
    mote_splat_bundle bundle; /* with no default left out */
    mote_texel *a, *b;        /* the packed layout has no b */
} mote_splat_array;

/* Each keeps the other's bits. A layout takes what it can hold of the PBR data. */
mote_splat mote_splat_get(const mote_splat_array *array, uint32_t index);
void mote_splat_set(const mote_splat_array *array, uint32_t index, const mote_splat *splat);
mote_pbr mote_pbr_get(const mote_splat_array *array, uint32_t index);
void mote_pbr_set(const mote_splat_array *array, uint32_t index, const mote_pbr *pbr);

/* Whether the layout can hold the splat. The error calls it by `index`. */
bool mote_splat_check(mote_layout layout, const mote_splat *splat, uint32_t index,
                      mote_error *error);

/* Whether the words decode to finite numbers. */
bool mote_splat_is_sound(const mote_splat_array *array, uint32_t index);

/* Makes a splat invisible, with no PBR data. */
void mote_splat_clear(const mote_splat_array *array, uint32_t index);

bool mote_splats_have_pbr(const mote_splat_array *array, uint32_t count);

/* The shape of a splat in the cov layout. */
mote_mat3 mote_cov_decode(mote_texel b);
void mote_cov_encode(mote_mat3 covariance, mote_texel *b);

mote_splat mote_packed_decode(const mote_packed_encoding *encoding, mote_texel texel);
mote_texel mote_packed_encode(const mote_packed_encoding *encoding, const mote_splat *splat);

/* Texel t of item i is texels[t][i * step]. An item is a splat's SH, or an entry of a palette. */
typedef struct mote_sh_array {
    mote_sh_bundle bundle;
    uint32_t count, step;
    mote_texel *texels[MOTE_MAX_SH_TEXELS];
} mote_sh_array;

static inline int mote_sh_values(int degree) {
    return 3 * mote_sh_coefficients(degree);
}

int mote_sh_texels(mote_sh_codec codec, int degree);
void mote_sh_get(const mote_sh_array *array, uint32_t index, float *values);
void mote_sh_set(const mote_sh_array *array, uint32_t index, const float *values);

#endif
