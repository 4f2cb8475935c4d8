/* Tables in another layout or SH codec, and palettes expanded. */
#include "base/error.h"
#include "splat/arrays.h"

#include <string.h>

/* A copy of the table without the bundle `old`, and with the name `replacement` free. */
static mote_table *copy_without(const mote_table *table, const char *old, const char *replacement,
                                mote_error *error) {
    mote_table *copy = mote_table_copy(table, error);
    if (!copy) return NULL;
    mote_table_remove(copy, old);
    mote_table_remove(copy, replacement);
    return copy;
}

static const char *next_name(const char *name, const char *standard, const char *next_standard) {
    return strcmp(name, standard) == 0 ? next_standard : name;
}

static bool is_same_encoding(const mote_packed_encoding *a, const mote_packed_encoding *b) {
    return a->color[0] == b->color[0] && a->color[1] == b->color[1] &&
           a->log_scale[0] == b->log_scale[0] && a->log_scale[1] == b->log_scale[1];
}

static bool recode_splats(const mote_splat_array *from, mote_table *table,
                          const mote_splat_bundle *bundle, mote_error *error) {
    mote_splat_array to;
    if (!mote_table_add_splats(table, bundle, error) ||
        !mote_splat_array_open(&to, table, bundle->name, error)) {
        return false;
    }
    for (uint32_t i = 0; i < table->count; i++) {
        const mote_splat splat = mote_splat_get(from, i);
        const mote_pbr pbr = mote_pbr_get(from, i);
        if (!mote_splat_check(bundle->layout, &splat, i, error)) return false;
        mote_splat_set(&to, i, &splat);
        mote_pbr_set(&to, i, &pbr);
    }
    return true;
}

mote_table *mote_table_with_layout(const mote_table *table, const char *name,
                                   const mote_splat_bundle *to, mote_error *error) {
    mote_splat_bundle wish = to ? *to : (mote_splat_bundle){0};
    mote_splat_array from;
    if (!mote_check_layout(wish.layout, error) ||
        !mote_splat_array_open(&from, table, name, error)) {
        return NULL;
    }
    const mote_splat_bundle *old = &from.bundle;
    wish.encoding = mote_packed_encoding_or(wish.encoding, &old->encoding);
    if (wish.layout == old->layout &&
        (wish.layout != MOTE_LAYOUT_PACKED || is_same_encoding(&wish.encoding, &old->encoding))) {
        return mote_table_copy(table, error);
    }
    if (!wish.name) {
        wish.name = next_name(old->name, mote_layout_standard_name(old->layout),
                              mote_layout_standard_name(wish.layout));
    }
    mote_table *result = copy_without(table, old->name, wish.name, error);
    const bool done = result && recode_splats(&from, result, &wish, error);
    if (done) mote_table_move_last(result, mote_table_place(table, old->name));
    return mote_table_unless_failed(result, done);
}

/* The table with the bundle `old` replaced by per-splat SH of zeros. */
static mote_table *with_blank_sh(const mote_table *table, const char *old,
                                 const mote_sh_bundle *bundle, mote_error *error) {
    mote_table *result = copy_without(table, old, bundle->name, error);
    const bool added = result && mote_table_add_sh(result, bundle, error);
    if (added) mote_table_move_last(result, mote_table_place(table, old));
    return mote_table_unless_failed(result, added);
}

static mote_table *blank_palette(const mote_table *table, const mote_sh_bundle *bundle,
                                 uint32_t size, mote_error *error) {
    mote_table *result = mote_palette_create(table->context, bundle, size, error);
    return mote_table_unless_failed(result,
                                    result && mote_table_set_meta(result, table->meta, error));
}

mote_table *mote_table_with_sh_codec(const mote_table *table, const char *name, mote_sh_codec codec,
                                     mote_error *error) {
    mote_sh_array from, to;
    if (!mote_check_sh_codec(codec, error) || !mote_sh_array_open(&from, table, name, error)) {
        return NULL;
    }
    const mote_sh_bundle *old = &from.bundle;
    if (old->degree == 0 || old->codec == codec) return mote_table_copy(table, error);
    const mote_sh_bundle wish = {.name = next_name(old->name, mote_sh_standard_name(old->codec),
                                                   mote_sh_standard_name(codec)),
                                 .codec = codec,
                                 .degree = old->degree};
    mote_table *result = old->stride ? blank_palette(table, &wish, from.count, error)
                                     : with_blank_sh(table, old->name, &wish, error);
    const bool opened = result && mote_sh_array_open(&to, result, wish.name, error);
    for (uint32_t i = 0; opened && i < from.count; i++) {
        float values[MOTE_MAX_SH_VALUES];
        mote_sh_get(&from, i, values);
        mote_sh_set(&to, i, values);
    }
    return mote_table_unless_failed(result, opened);
}

mote_table *mote_table_with_palette_expanded(const mote_table *table, const mote_table *palette,
                                             mote_error *error) {
    mote_sh_array from, to;
    const uint16_t *labels = mote_palette_open(&from, table, palette, error);
    if (!labels) return NULL;
    const mote_sh_bundle wish = {.name = mote_sh_standard_name(from.bundle.codec),
                                 .codec = from.bundle.codec,
                                 .degree = from.bundle.degree};
    const char *old = mote_table_find_like(table, &mote_label_bundle)->name;
    mote_table *result = with_blank_sh(table, old, &wish, error);
    const bool opened = result && mote_sh_array_open(&to, result, wish.name, error);
    for (int t = 0; opened && t < mote_sh_texels(wish.codec, wish.degree); t++) {
        for (uint32_t i = 0; i < table->count; i++) {
            to.texels[t][i] = from.texels[t][(size_t)labels[i] * from.step];
        }
    }
    return mote_table_unless_failed(result, opened);
}
