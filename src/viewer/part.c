#include "viewer/part.h"

#include "base/error.h"

#include <mote/valley.h>

mote_part *mote_part_create(mote_context *context, mote_part_kind kind, const char *name,
                            uint64_t size, mote_error *error) {
    mote_part *part = MOTE_NEW(context, mote_part, error);
    if (!part) return NULL;
    part->context = context;
    part->kind = kind;
    part->size = size;
    mote_errand_init(&part->errand, context);
    part->name = mote_copy_text(context, name, error);
    if (part->name) return part;
    mote_free(context, part);
    return NULL;
}

void mote_part_cancel(mote_part *part) {
    atomic_store(&part->cancelled, true);
    mote_errand_cancel(&part->errand);
}

void mote_part_destroy(mote_part *part) {
    mote_part_cancel(part);
    mote_job_wait(part->context, &part->job);
    mote_errand_release(&part->errand);
    mote_loader_destroy(part->loader);
    mote_cloud_release(part->cloud);
    mote_buffer_free(part->context, &part->arriving);
    mote_buffer_free(part->context, &part->feeding);
    mote_free(part->context, part->name);
    mote_free(part->context, part);
}

static void note_warning(void *user, const char *message) {
    mote_part *part = user;
    if (part->warning_count == MOTE_PART_WARNINGS) return;
    mote_error_set(&part->warnings[part->warning_count++], MOTE_OK, "%s", message);
}

static bool note_progress(void *user, float fraction) {
    mote_part *part = user;
    atomic_store(&part->progress, (int)(fraction * 1000));
    return !atomic_load(&part->cancelled);
}

static bool fetch(void *user, const mote_request *request, mote_output *output, mote_error *error) {
    return mote_errand_fetch(&((mote_part *)user)->errand, request, output, error);
}

static void feed(mote_part *part, mote_load_desc desc) {
    desc.fetch = fetch;
    if (!part->loader) part->loader = mote_loader_create(part->context, &desc, &part->failure);
    if (!part->loader) return;
    mote_loader_feed(part->loader, part->feeding.bytes, part->feeding.size, &part->failure);
    part->feeding.size = 0;
    if (!part->feeding_last) return;
    part->cloud = mote_loader_finish(part->loader, &part->failure);
    mote_loader_destroy(part->loader);
    part->loader = NULL;
    mote_buffer_free(part->context, &part->feeding);
}

static void work(void *user) {
    mote_part *part = user;
    const mote_load_desc desc = {.name = part->name,
                                 .size = part->size,
                                 .warn = note_warning,
                                 .progress = note_progress,
                                 .user = part};
    const mote_valley_desc valley = mote_valley_defaults();
    switch (part->kind) {
    case MOTE_PART_STREAM: feed(part, desc); break;
    case MOTE_PART_FILE:
        part->cloud = mote_cloud_load_file(part->context, part->name, &desc, &part->failure);
        break;
    case MOTE_PART_VALLEY:
        part->cloud = mote_valley_create(part->context, &valley, &part->failure);
        break;
    }
}

void mote_part_push(mote_part *part, const void *bytes, size_t size) {
    if (part->ended) return;
    if (mote_buffer_append(part->context, &part->arriving, bytes, size, &part->push_failure))
        return;
    mote_error_blame(&part->push_failure, part->name);
    part->ended = true;
}

bool mote_part_advance(mote_part *part) {
    if (mote_job_is_busy(&part->job)) return false;
    if (part->push_failure.status != MOTE_OK) part->failure = part->push_failure;
    part->is_loaded = part->cloud;
    if (part->cloud || part->failure.status != MOTE_OK) return true;
    if (part->kind == MOTE_PART_STREAM && part->arriving.size == 0 && !part->ended) return false;
    const mote_buffer emptied = part->feeding;
    part->feeding = part->arriving;
    part->arriving = emptied;
    part->feeding_last = part->ended;
    mote_job_start(part->context, &part->job, work, part);
    return false;
}
