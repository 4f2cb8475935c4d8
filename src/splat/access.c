/* Ranges of splats, PBR data and SH, out of a table and into it. */
#include "base/error.h"
#include "splat/bundles.h"

static bool open_splats(mote_splat_array *array, const mote_table *table, const char *name,
                        uint32_t first, uint32_t count, mote_error *error) {
    return mote_splat_array_open(array, table, name, error) &&
           mote_check_range(first, count, table->count, error);
}

static bool own_splats(mote_splat_array *array, mote_table *table, mote_error *error) {
    return mote_table_own(table, array->bundle.name, error) &&
           mote_splat_array_open(array, table, array->bundle.name, error);
}

bool mote_table_get_splats(const mote_table *table, const char *name, uint32_t first,
                           uint32_t count, mote_splat *splats, mote_error *error) {
    mote_splat_array array;
    if (!open_splats(&array, table, name, first, count, error)) return false;
    for (uint32_t i = 0; i < count; i++) {
        splats[i] = mote_splat_get(&array, first + i);
    }
    return true;
}

bool mote_table_set_splats(mote_table *table, const char *name, uint32_t first, uint32_t count,
                           const mote_splat *splats, mote_error *error) {
    mote_splat_array array;
    if (!open_splats(&array, table, name, first, count, error)) return false;
    for (uint32_t i = 0; i < count; i++) {
        if (!mote_splat_check(array.bundle.layout, &splats[i], first + i, error)) return false;
    }
    if (!own_splats(&array, table, error)) return false;
    for (uint32_t i = 0; i < count; i++) {
        mote_splat_set(&array, first + i, &splats[i]);
    }
    return true;
}

bool mote_table_get_pbr(const mote_table *table, const char *name, uint32_t first, uint32_t count,
                        mote_pbr *pbr, mote_error *error) {
    mote_splat_array array;
    if (!open_splats(&array, table, name, first, count, error)) return false;
    for (uint32_t i = 0; i < count; i++) {
        pbr[i] = mote_pbr_get(&array, first + i);
    }
    return true;
}

bool mote_table_set_pbr(mote_table *table, const char *name, uint32_t first, uint32_t count,
                        const mote_pbr *pbr, mote_error *error) {
    mote_splat_array array;
    if (!open_splats(&array, table, name, first, count, error)) return false;
    if (array.bundle.layout != MOTE_LAYOUT_EXT) {
        return MOTE_FAIL(error, MOTE_INVALID_ARGUMENT, "only the ext layout holds PBR data");
    }
    for (uint32_t i = 0; i < count; i++) {
        if (mote_are_finite(pbr[i].normal, 3) && isfinite(pbr[i].roughness + pbr[i].metallic))
            continue;
        return MOTE_FAIL(error, MOTE_INVALID_ARGUMENT, "the PBR data of splat %u is not finite",
                         first + i);
    }
    if (!own_splats(&array, table, error)) return false;
    for (uint32_t i = 0; i < count; i++) {
        mote_pbr_set(&array, first + i, &pbr[i]);
    }
    return true;
}

static bool open_sh(mote_sh_array *array, const mote_table *table, const char *name, uint32_t first,
                    uint32_t count, mote_error *error) {
    if (!mote_sh_array_open(array, table, name, error)) return false;
    if (array->bundle.degree == 0) {
        return MOTE_FAIL(error, MOTE_INVALID_ARGUMENT, "the table holds no SH");
    }
    return mote_check_range(first, count, array->count, error);
}

bool mote_table_get_sh(const mote_table *table, const char *name, uint32_t first, uint32_t count,
                       float *values, mote_error *error) {
    mote_sh_array array;
    if (!open_sh(&array, table, name, first, count, error)) return false;
    const size_t width = (size_t)mote_sh_values(array.bundle.degree);
    for (uint32_t i = 0; i < count; i++) {
        mote_sh_get(&array, first + i, values + i * width);
    }
    return true;
}

bool mote_table_set_sh(mote_table *table, const char *name, uint32_t first, uint32_t count,
                       const float *values, mote_error *error) {
    mote_sh_array array;
    if (!open_sh(&array, table, name, first, count, error)) return false;
    const size_t width = (size_t)mote_sh_values(array.bundle.degree);
    if (!mote_are_finite(values, count * width)) {
        return MOTE_FAIL(error, MOTE_INVALID_ARGUMENT, "the SH values are not finite");
    }
    if (!mote_table_own(table, array.bundle.name, error) ||
        !mote_sh_array_open(&array, table, array.bundle.name, error)) {
        return false;
    }
    for (uint32_t i = 0; i < count; i++) {
        mote_sh_set(&array, first + i, values + i * width);
    }
    return true;
}
