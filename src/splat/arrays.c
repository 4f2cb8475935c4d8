#include "splat/arrays.h"

#include "base/error.h"
#include "splat/ext.h"

static void *elements_like(const mote_table *table, const mote_bundle *model) {
    const mote_bundle *bundle = mote_table_find_like(table, model);
    return bundle ? mote_bundle_elements(bundle, 0) : NULL;
}

uint16_t *mote_palette_open(mote_sh_array *array, const mote_table *table,
                            const mote_table *palette, mote_error *error) {
    if (!mote_sh_array_open(array, palette, NULL, error)) return NULL;
    uint16_t *labels = elements_like(table, &mote_label_bundle);
    if (!labels || array->bundle.stride == 0) {
        mote_error_set(error, MOTE_INVALID_ARGUMENT, "%s",
                       labels ? "the table given as a palette holds none"
                              : "the splats have no labels to go with a palette");
        return NULL;
    }
    for (uint32_t i = 0; i < table->count; i++) {
        if (labels[i] < array->count) continue;
        mote_error_set(error, MOTE_CORRUPT, "splat %u names entry %u of an SH palette of %u", i,
                       labels[i], array->count);
        return NULL;
    }
    return labels;
}

bool mote_arrays_open(mote_arrays *arrays, const mote_table *table, const mote_table *palette,
                      mote_error *error) {
    *arrays = (mote_arrays){.nodes = elements_like(table, &mote_tree_bundle),
                            .details = elements_like(table, &mote_detail_bundle)};
    if (!mote_splat_array_open(&arrays->splats, table, NULL, error)) return false;
    if (palette) {
        arrays->labels = mote_palette_open(&arrays->sh, table, palette, error);
        return arrays->labels;
    }
    if (!mote_sh_array_open(&arrays->sh, table, NULL, error)) return false;
    return arrays->sh.bundle.stride == 0 ||
           MOTE_FAIL(error, MOTE_CORRUPT, "a palette needs a table of its own");
}

static void load_splat(const mote_splat *splat, mote_batch *batch, uint32_t row) {
    for (int i = 0; i < 3; i++) {
        batch->column[MOTE_CENTER + i][row] = splat->center[i];
        batch->column[MOTE_LOG_SCALE + i][row] = logf(splat->scale[i]);
        batch->column[MOTE_DC + i][row] = (float)((splat->color[i] - 0.5) / MOTE_SH_C0);
    }
    for (int i = 0; i < 4; i++) {
        batch->column[MOTE_ROTATION + i][row] = splat->rotation[i];
    }
    mote_batch_set_opacity(batch, row, splat->opacity);
}

static void load_pbr(const mote_pbr *pbr, mote_batch *batch, uint32_t row) {
    for (int i = 0; i < 3; i++) {
        batch->pbr[MOTE_NORMAL + i][row] = pbr->normal[i];
    }
    batch->pbr[MOTE_ROUGHNESS][row] = pbr->roughness;
    batch->pbr[MOTE_METALLIC][row] = pbr->metallic;
}

static void load_nodes(const mote_arrays *arrays, uint32_t first, mote_batch *batch) {
    for (uint32_t row = 0; row < batch->count; row++) {
        batch->child_count[row] = arrays->nodes[first + row].child_count;
        batch->child_start[row] = arrays->nodes[first + row].child_start;
        batch->detail[row] = arrays->details ? arrays->details[first + row] : 0;
    }
}

bool mote_arrays_check_nodes(const mote_table *table, const mote_arrays *arrays,
                             mote_tree_check *check, mote_batch *batch, mote_error *error) {
    for (uint32_t first = 0; first < table->count; first += MOTE_BATCH_ROWS) {
        batch->count = MOTE_MIN(table->count - first, MOTE_BATCH_ROWS);
        load_nodes(arrays, first, batch);
        if (!mote_tree_check_batch(table->context, check, batch, error)) return false;
    }
    batch->count = 0;
    return true;
}

void mote_arrays_load(const mote_arrays *arrays, uint32_t first, mote_batch *batch) {
    const int width = mote_sh_values(batch->sh_degree);
    for (uint32_t row = 0; row < batch->count; row++) {
        const uint32_t index = first + row;
        const mote_splat splat = mote_splat_get(&arrays->splats, index);
        load_splat(&splat, batch, row);
        if (batch->has_pbr) {
            const mote_pbr pbr = mote_pbr_get(&arrays->splats, index);
            load_pbr(&pbr, batch, row);
        }
        if (arrays->labels) batch->label[row] = arrays->labels[index];
        if (width == 0) continue;
        float values[MOTE_MAX_SH_VALUES];
        mote_sh_get(&arrays->sh, arrays->labels ? arrays->labels[index] : index, values);
        for (int i = 0; i < width; i++) {
            batch->column[MOTE_SH + i][row] = values[i];
        }
    }
    if (batch->has_tree) load_nodes(arrays, first, batch);
}

mote_table *mote_table_for_batches(mote_context *context, const mote_info *info,
                                   const mote_splat_bundle *splats, mote_sh_codec codec,
                                   mote_error *error) {
    const mote_sh_bundle sh = {.codec = codec, .degree = info->sh_degree};
    mote_table *table = mote_table_create(context, 0, error);
    const bool made = table && mote_table_add_splats(table, splats, error) &&
                      (sh.degree == 0 || mote_table_add_sh(table, &sh, error)) &&
                      (!info->has_tree || mote_table_add(table, &mote_tree_bundle, error));
    return mote_table_unless_failed(table, made);
}

static mote_splat splat_of(const mote_batch *batch, uint32_t row) {
    mote_splat splat = {.opacity = mote_batch_opacity(batch, row)};
    for (int i = 0; i < 3; i++) {
        splat.center[i] = batch->column[MOTE_CENTER + i][row];
        splat.scale[i] = expf(batch->column[MOTE_LOG_SCALE + i][row]);
        splat.color[i] = 0.5F + (float)MOTE_SH_C0 * batch->column[MOTE_DC + i][row];
    }
    for (int i = 0; i < 4; i++) {
        splat.rotation[i] = batch->column[MOTE_ROTATION + i][row];
    }
    return splat;
}

static bool store_splats(const mote_batch *batch, const mote_splat_array *array, uint32_t first,
                         mote_error *error) {
    const mote_layout layout = array->bundle.layout;
    if (layout == MOTE_LAYOUT_EXT) mote_ext_store_splats(batch, array, first);
    for (uint32_t row = 0; layout != MOTE_LAYOUT_EXT && row < batch->count; row++) {
        const mote_splat splat = splat_of(batch, row);
        if (!mote_splat_check(layout, &splat, first + row, error)) return false;
        mote_splat_clear(array, first + row);
        mote_splat_set(array, first + row, &splat);
    }
    for (uint32_t row = 0; batch->has_pbr && row < batch->count; row++) {
        const float(*columns)[MOTE_BATCH_STRIDE] = batch->pbr;
        const mote_pbr pbr = {{columns[0][row], columns[1][row], columns[2][row]},
                              columns[MOTE_ROUGHNESS][row],
                              columns[MOTE_METALLIC][row]};
        mote_pbr_set(array, first + row, &pbr);
    }
    return true;
}

static void store_sh(const mote_batch *batch, const mote_sh_array *array, uint32_t first) {
    if (array->bundle.codec == MOTE_SH_EXT) {
        mote_ext_store_sh(batch, array, first);
        return;
    }
    for (uint32_t row = 0; row < batch->count; row++) {
        float values[MOTE_MAX_SH_VALUES];
        for (int i = 0; i < mote_sh_values(array->bundle.degree); i++) {
            values[i] = batch->column[MOTE_SH + i][row];
        }
        mote_sh_set(array, first + row, values);
    }
}

bool mote_table_append_batch(mote_table *table, const mote_batch *batch, mote_error *error) {
    const uint32_t first = table->count;
    mote_arrays arrays;
    if (!mote_table_extend(table, batch->count, error) ||
        !mote_arrays_open(&arrays, table, NULL, error) ||
        !store_splats(batch, &arrays.splats, first, error)) {
        table->count = first;
        return false;
    }
    store_sh(batch, &arrays.sh, first);
    uint16_t *labels = elements_like(table, &mote_label_bundle);
    for (uint32_t row = 0; labels && row < batch->count; row++) {
        labels[first + row] = (uint16_t)batch->label[row];
    }
    for (uint32_t row = 0; arrays.nodes && row < batch->count; row++) {
        arrays.nodes[first + row] = (mote_node){batch->child_count[row], batch->child_start[row]};
    }
    if (arrays.details) memcpy(arrays.details + first, batch->detail, batch->count);
    return true;
}
