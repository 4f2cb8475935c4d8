/* The sink that builds a cloud. */
#include "base/error.h"
#include "base/memory.h"
#include "splat/cloud.h"
#include "splat/meta.h"

static mote_splat_bundle wanted_splats(const mote_storage *storage) {
    return (mote_splat_bundle){.layout = storage->layout, .encoding = storage->encoding};
}

static bool begin(mote_sink *sink, const mote_info *info, mote_error *error) {
    mote_cloud_builder *self = (mote_cloud_builder *)sink;
    const mote_splat_bundle splats = wanted_splats(&self->storage);
    self->promised = info->count;
    self->table =
        mote_table_for_batches(self->context, info, &splats, self->storage.sh_codec, error);
    return self->table;
}

mote_table *mote_palette_of_floats(mote_context *context, const mote_float_palette *floats,
                                   mote_sh_codec codec, int degree, mote_error *error) {
    const mote_sh_bundle sh = {.codec = codec, .degree = degree};
    mote_table *palette = mote_palette_create(context, &sh, MOTE_MAX(floats->size, 1), error);
    mote_sh_array entries;
    bool made = palette && mote_sh_array_open(&entries, palette, NULL, error);
    for (uint32_t i = 0; made && i < floats->size; i++) {
        const float *values = floats->values + i * (size_t)mote_sh_values(floats->sh_degree);
        made = mote_are_finite(values, (size_t)mote_sh_values(degree)) ||
               MOTE_FAIL(error, MOTE_CORRUPT, "entry %u of the SH palette is not finite", i);
        if (made) mote_sh_set(&entries, i, values);
    }
    return mote_table_unless_failed(palette, made);
}

bool mote_cloud_builder_use_palette(mote_cloud_builder *builder, const mote_table *palette,
                                    mote_error *error) {
    mote_sh_bundle sh;
    if (!mote_table_find_sh(builder->table, NULL, &sh, error)) return false;
    mote_table_remove(builder->table, sh.name);
    builder->palette = mote_table_copy(palette, error);
    if (!builder->palette || !mote_table_add(builder->table, &mote_label_bundle, error))
        return false;
    mote_table_move_last(builder->table, 1);
    return true;
}

static bool take_palette(mote_sink *sink, const mote_float_palette *floats, mote_error *error) {
    mote_cloud_builder *self = (mote_cloud_builder *)sink;
    mote_sh_bundle sh;
    if (!mote_table_find_sh(self->table, NULL, &sh, error)) return false;
    mote_table *palette = mote_palette_of_floats(self->context, floats, sh.codec, sh.degree, error);
    const bool taken = palette && mote_cloud_builder_use_palette(self, palette, error);
    mote_table_destroy(palette);
    return taken;
}

/* A header is trusted a little further with each splat that arrives: a lie then costs little, and
 * the truth few copies. */
static bool make_room(mote_cloud_builder *self, uint32_t extra, mote_error *error) {
    enum { TRUST = 64 };
    const uint32_t needed = self->table->count + extra;
    if (needed <= self->capacity || needed > self->promised) return true;
    self->capacity = (uint32_t)MOTE_MIN((uint64_t)needed * TRUST, self->promised);
    return mote_table_set_capacity(self->table, self->capacity, error);
}

static bool take(mote_sink *sink, mote_batch *batch, mote_error *error) {
    mote_cloud_builder *self = (mote_cloud_builder *)sink;
    return make_room(self, batch->count, error) &&
           mote_table_append_batch(self->table, batch, error);
}

static mote_table *as_wanted(const mote_storage *storage, const mote_table *rows,
                             mote_error *error) {
    if (storage->as_stored) return mote_table_copy(rows, error);
    const mote_splat_bundle splats = wanted_splats(storage);
    mote_table *half = mote_table_with_layout(rows, NULL, &splats, error);
    mote_table *whole =
        half ? mote_table_with_sh_codec(half, NULL, storage->sh_codec, error) : NULL;
    mote_table_destroy(half);
    return whole;
}

/* The first rows bring their own bundles and meta. */
static bool take_table(mote_sink *sink, const mote_table *rows, mote_error *error) {
    mote_cloud_builder *self = (mote_cloud_builder *)sink;
    mote_table *wanted = as_wanted(&self->storage, rows, error);
    bool taken = wanted;
    if (taken && self->table->count == 0) {
        mote_table_swap(self->table, wanted);
        self->keeps_meta = self->storage.as_stored;
    } else if (taken) {
        taken =
            make_room(self, wanted->count, error) && mote_table_append(self->table, wanted, error);
    }
    mote_table_destroy(wanted);
    return taken;
}

static bool end(mote_sink *sink, const mote_info *info, mote_error *error) {
    mote_cloud_builder *self = (mote_cloud_builder *)sink;
    mote_table *table = self->table, *palette = self->palette;
    const bool is_roomy = self->capacity > table->count + table->count / 8;
    if ((is_roomy && !mote_table_set_capacity(table, table->count, error)) ||
        (!self->keeps_meta && !mote_meta_write(table, info, error))) {
        return false;
    }
    self->table = self->palette = NULL;
    self->cloud = mote_cloud_adopt(table, palette, info, error);
    return self->cloud;
}

mote_cloud_builder mote_cloud_builder_make_with(mote_context *context, mote_storage storage) {
    return (mote_cloud_builder){.sink = {.begin = begin,
                                         .take = take,
                                         .end = end,
                                         .take_palette = storage.keep_palette ? take_palette : NULL,
                                         .take_table = take_table,
                                         .keeps_tree = storage.keep_tree},
                                .context = context,
                                .storage = storage};
}

mote_cloud_builder mote_cloud_builder_make(mote_context *context) {
    return mote_cloud_builder_make_with(context, (mote_storage){0});
}

mote_cloud *mote_cloud_builder_close(mote_cloud_builder *builder, bool complete) {
    mote_cloud *cloud = builder->cloud;
    mote_table_destroy(builder->table);
    mote_table_destroy(builder->palette);
    builder->table = builder->palette = NULL;
    builder->cloud = NULL;
    if (complete) return cloud;
    mote_cloud_release(cloud);
    return NULL;
}
