/* The bundles of the layouts, of a tree and of labels. */
#include "splat/bundles.h"

#include "base/builder.h"
#include "base/json.h"

#include <float.h>

static const mote_channel ext[] = {{"extA", MOTE_UINT32, 4}, {"extB", MOTE_UINT32, 4}};
static const mote_channel cov[] = {{"covA", MOTE_UINT32, 4}, {"covB", MOTE_UINT32, 4}};
static const mote_channel packed = {"packed", MOTE_UINT32, 4};
static const mote_channel node = {"node", MOTE_UINT32, 2}, label = {"label", MOTE_UINT16, 1};
static const mote_channel detail = {"detail", MOTE_UINT8, 1};

static const mote_bundle layouts[] = {
    [MOTE_LAYOUT_EXT] = {.name = "extSplats", .channels = ext, .channel_count = 2},
    [MOTE_LAYOUT_COV] = {.name = "covSplats", .channels = cov, .channel_count = 2},
    [MOTE_LAYOUT_PACKED] = {.name = "packedSplats", .channels = &packed, .channel_count = 1},
};
const mote_bundle mote_tree_bundle = {.name = "lodTree", .channels = &node, .channel_count = 1};
const mote_bundle mote_detail_bundle = {
    .name = "lodDetail", .channels = &detail, .channel_count = 1};
const mote_bundle mote_label_bundle = {.name = "shLabel", .channels = &label, .channel_count = 1};

enum { LAYOUTS = MOTE_COUNT_OF(layouts) };

static const mote_packed_encoding default_encoding = {{0, 1}, {-12, 9}};

const char *mote_layout_standard_name(mote_layout layout) {
    return layouts[layout].name;
}

bool mote_bundle_is_like(const mote_bundle *bundle, const mote_bundle *model) {
    bool like = bundle && bundle->channel_count == model->channel_count;
    for (int i = 0; like && i < model->channel_count; i++) {
        const mote_channel *wanted = &model->channels[i];
        const int found = mote_bundle_find_channel(bundle, wanted->name);
        like = found >= 0 && bundle->channels[found].scalar == wanted->scalar &&
               bundle->channels[found].components == wanted->components;
    }
    return like;
}

const mote_bundle *mote_table_find_like(const mote_table *table, const mote_bundle *model) {
    const mote_bundle *bundle = mote_table_bundle(table, model->name);
    for (int i = 0; i <= table->bundle_count; bundle = mote_table_bundle_at(table, i++)) {
        if (mote_bundle_is_like(bundle, model)) return bundle;
    }
    return NULL;
}

/* -1 if it holds no splats. */
static int layout_of(const mote_bundle *bundle) {
    for (int layout = 0; layout < LAYOUTS; layout++) {
        if (mote_bundle_is_like(bundle, &layouts[layout])) return layout;
    }
    return -1;
}

bool mote_bundle_has_splats(const mote_bundle *bundle) {
    return layout_of(bundle) >= 0;
}

static const mote_bundle *find(const mote_table *table, const char *name, mote_error *error) {
    if (name) {
        const mote_bundle *bundle = mote_table_need(table, name, error);
        if (!bundle || mote_bundle_has_splats(bundle)) return bundle;
        mote_error_set(error, MOTE_INVALID_ARGUMENT, "bundle \"%s\" holds no splats", name);
        return NULL;
    }
    for (int i = 0; i < LAYOUTS + table->bundle_count; i++) {
        const mote_bundle *bundle = i < LAYOUTS ? mote_table_bundle(table, layouts[i].name)
                                                : mote_table_bundle_at(table, i - LAYOUTS);
        if (mote_bundle_has_splats(bundle)) return bundle;
    }
    mote_error_set(error, MOTE_UNKNOWN_FORMAT, "the table holds no splats");
    return NULL;
}

static bool check_encoding(const mote_packed_encoding *encoding, mote_status status,
                           mote_error *error) {
    static const double MAX_COLOR = 65536; /* as in the other layouts */
    const double *color = encoding->color, *log_scale = encoding->log_scale;
    if (-MAX_COLOR <= color[0] && color[0] <= color[1] && color[1] <= MAX_COLOR &&
        -FLT_MAX <= log_scale[0] && log_scale[0] <= log_scale[1] &&
        log_scale[1] <= MOTE_MAX_LOG_SCALE) {
        return true;
    }
    return MOTE_FAIL(error, status, "a range of the packed encoding is reversed or too wide");
}

static bool read_encoding(mote_context *context, const mote_bundle *bundle,
                          mote_packed_encoding *encoding, mote_error *error) {
    static const char *const keys[2][2] = {{"rgbMin", "rgbMax"}, {"lnScaleMin", "lnScaleMax"}};
    mote_json *meta = mote_parse_meta(context, bundle->meta, error);
    bool sound = meta;
    *encoding = default_encoding;
    for (int i = 0; sound && i < 4; i++) {
        const char *key = keys[i / 2][i % 2];
        const mote_json *value = mote_json_get(mote_json_get(meta, "encoding"), key);
        double *range = i < 2 ? encoding->color : encoding->log_scale;
        sound = !value || mote_json_number(value, &range[i % 2]) ||
                MOTE_FAIL(error, MOTE_CORRUPT, "\"%s\" is not a number", key);
    }
    mote_free(context, meta);
    return sound && check_encoding(encoding, MOTE_CORRUPT, error);
}

bool mote_splat_array_open(mote_splat_array *array, const mote_table *table, const char *name,
                           mote_error *error) {
    const mote_bundle *bundle = find(table, name, error);
    if (!bundle) return false;
    const mote_layout layout = (mote_layout)layout_of(bundle);
    mote_texel *texels[2] = {0};
    for (int i = 0; i < layouts[layout].channel_count; i++) {
        const int channel = mote_bundle_find_channel(bundle, layouts[layout].channels[i].name);
        texels[i] = mote_bundle_elements(bundle, channel);
    }
    *array = (mote_splat_array){{.name = bundle->name, .layout = layout}, texels[0], texels[1]};
    return layout != MOTE_LAYOUT_PACKED ||
           read_encoding(table->context, bundle, &array->bundle.encoding, error);
}

bool mote_table_find_splats(const mote_table *table, const char *name, mote_splat_bundle *found,
                            mote_error *error) {
    mote_splat_array array;
    if (!mote_splat_array_open(&array, table, name, error)) return false;
    *found = array.bundle;
    return true;
}

static void fill_range(double range[2], const double fallback[2]) {
    if (range[0] == 0 && range[1] == 0) memcpy(range, fallback, 2 * sizeof *range);
}

mote_packed_encoding mote_packed_encoding_or(mote_packed_encoding given,
                                             const mote_packed_encoding *fallback) {
    fill_range(given.color, fallback->color);
    fill_range(given.log_scale, fallback->log_scale);
    return given;
}

static bool add_packed(mote_table *table, mote_bundle bundle, mote_packed_encoding given,
                       mote_error *error) {
    const mote_packed_encoding encoding = mote_packed_encoding_or(given, &default_encoding);
    if (!check_encoding(&encoding, MOTE_INVALID_ARGUMENT, error)) return false;
    mote_builder meta = mote_builder_make(table->context);
    mote_put_text(&meta, "{\"encoding\":{\"rgbMin\":");
    mote_put_double(&meta, encoding.color[0]);
    mote_put_text(&meta, ",\"rgbMax\":");
    mote_put_double(&meta, encoding.color[1]);
    mote_put_text(&meta, ",\"lnScaleMin\":");
    mote_put_double(&meta, encoding.log_scale[0]);
    mote_put_text(&meta, ",\"lnScaleMax\":");
    mote_put_double(&meta, encoding.log_scale[1]);
    mote_put(&meta, "}}", sizeof "}}");
    bundle.meta = (const char *)meta.buffer.bytes;
    const bool added = mote_builder_check(&meta, error) && mote_table_add(table, &bundle, error);
    mote_builder_free(&meta);
    return added;
}

bool mote_check_layout(mote_layout layout, mote_error *error) {
    return (unsigned)layout < LAYOUTS ||
           MOTE_FAIL(error, MOTE_INVALID_ARGUMENT, "unknown layout %d", (int)layout);
}

bool mote_table_add_splats(mote_table *table, const mote_splat_bundle *bundle, mote_error *error) {
    const mote_splat_bundle wish = bundle ? *bundle : (mote_splat_bundle){0};
    if (!mote_check_layout(wish.layout, error)) return false;
    mote_bundle added = layouts[wish.layout];
    if (wish.name) added.name = wish.name;
    if (wish.layout == MOTE_LAYOUT_PACKED) return add_packed(table, added, wish.encoding, error);
    mote_splat_array array;
    if (!mote_table_add(table, &added, error) ||
        !mote_splat_array_open(&array, table, added.name, error)) {
        return false;
    }
    for (uint32_t i = 0; i < table->count; i++) {
        mote_splat_clear(&array, i);
    }
    return true;
}
