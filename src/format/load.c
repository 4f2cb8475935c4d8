/* The public ways to load: a reader that feeds a cloud builder. */
#include "base/error.h"
#include "base/memory.h"
#include "format/file.h"
#include "format/reader.h"
#include "splat/cloud.h"

struct mote_loader {
    mote_cloud_builder builder;
    mote_reader *reader;
    char *name;
    mote_error failure; /* why no further call can work */
};

static mote_load_desc with_name(const mote_load_desc *desc, const char *name) {
    mote_load_desc named = desc ? *desc : (mote_load_desc){0};
    if (!named.name) named.name = name;
    return named;
}

mote_loader *mote_loader_create(mote_context *context, const mote_load_desc *desc,
                                mote_error *error) {
    mote_load_desc settings = with_name(desc, "input");
    const char *name = settings.name;
    mote_loader *loader = MOTE_NEW(context, mote_loader, error);
    if (loader) {
        loader->builder = mote_cloud_builder_make_with(context, settings.storage);
        settings.name = loader->name = mote_copy_text(context, name, error);
        if (loader->name) {
            loader->reader = mote_reader_create(context, &settings, &loader->builder.sink, error);
        }
        if (loader->reader) return loader;
    }
    mote_loader_destroy(loader);
    mote_error_blame(error, name);
    return NULL;
}

void mote_loader_destroy(mote_loader *loader) {
    if (!loader) return;
    mote_reader_destroy(loader->reader);
    mote_cloud_builder_close(&loader->builder, false);
    mote_free(loader->builder.context, loader->name);
    mote_free(loader->builder.context, loader);
}

static bool report(const mote_loader *loader, mote_error *error) {
    if (loader->failure.status == MOTE_OK) return true;
    if (error) *error = loader->failure;
    mote_error_blame(error, loader->name);
    return false;
}

bool mote_loader_feed(mote_loader *loader, const void *bytes, size_t size, mote_error *error) {
    if (loader->failure.status == MOTE_OK) {
        mote_reader_feed(loader->reader, bytes, size, &loader->failure);
    }
    return report(loader, error);
}

bool mote_loader_wants_more(const mote_loader *loader) {
    return loader->failure.status == MOTE_OK && mote_reader_wants_more(loader->reader);
}

mote_cloud *mote_loader_finish(mote_loader *loader, mote_error *error) {
    if (loader->failure.status == MOTE_OK) mote_reader_finish(loader->reader, &loader->failure);
    if (!report(loader, error)) return NULL;
    mote_error_set(&loader->failure, MOTE_INVALID_ARGUMENT, "the loader has already finished");
    return mote_cloud_builder_close(&loader->builder, true);
}

mote_cloud *mote_cloud_load_memory(mote_context *context, const void *bytes, size_t size,
                                   const mote_load_desc *desc, mote_error *error) {
    mote_load_desc settings = with_name(desc, "input");
    settings.size = size;
    mote_loader *loader = mote_loader_create(context, &settings, error);
    if (!loader) return NULL;
    mote_loader_feed(loader, bytes, size, NULL);
    mote_cloud *cloud = mote_loader_finish(loader, error);
    mote_loader_destroy(loader);
    return cloud;
}

mote_cloud *mote_cloud_load_file(mote_context *context, const char *path,
                                 const mote_load_desc *desc, mote_error *error) {
    const mote_load_desc settings = with_name(desc, path);
    mote_cloud_builder builder = mote_cloud_builder_make_with(context, settings.storage);
    const bool complete = mote_read_file(context, path, &settings, &builder.sink, error);
    if (!complete) mote_error_blame(error, settings.name);
    return mote_cloud_builder_close(&builder, complete);
}
