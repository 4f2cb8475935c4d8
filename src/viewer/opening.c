#include "viewer/opening.h"

#include "base/error.h"
#include "base/jobs.h"
#include "splat/pieces.h"

#include <pthread.h>

/* A piece, or else a message. */
typedef struct news {
    struct news *next;
    size_t file;
    mote_cloud *piece;
    mote_error message;
} news;

struct mote_opening {
    mote_context *context;
    mote_opening_desc desc;
    mote_buffer names; /* each ends with a zero */
    atomic_bool cancelled;
    atomic_int thousandths;
    pthread_mutex_t lock;
    news *queue;

    /* The worker's. */
    mote_job job;
    size_t reading;
    mote_piece_sink pieces;
    mote_error lost; /* a failure that could not be queued */

    /* The viewer's thread's. */
    mote_opening_state state;
    mote_part *part;
    size_t part_file;
};

static bool post(mote_opening *self, mote_cloud *piece, const mote_error *message,
                 mote_error *error) {
    news *item = MOTE_NEW(self->context, news, error);
    if (!item) return false;
    *item = (news){NULL, self->reading, piece, *message};
    pthread_mutex_lock(&self->lock);
    news **link = &self->queue;
    while (*link) {
        link = &(*link)->next;
    }
    *link = item;
    pthread_mutex_unlock(&self->lock);
    return true;
}

static bool post_piece(void *user, mote_cloud *piece, mote_error *error) {
    const bool posted = post(user, piece, &(mote_error){0}, error);
    if (!posted) mote_cloud_release(piece);
    return posted;
}

static void post_warning(void *user, const char *message) {
    mote_error warning;
    mote_error_set(&warning, MOTE_OK, "%s", message);
    post(user, NULL, &warning, NULL);
}

static bool note_progress(void *user, float fraction) {
    mote_opening *self = user;
    const int thousandths =
        (int)(1000 * ((float)self->reading + fraction) / (float)self->desc.count);
    if (thousandths > self->thousandths) self->thousandths = thousandths;
    return !self->cancelled;
}

static void read_all(void *user) {
    mote_opening *self = user;
    const char *name = (const char *)self->names.bytes;
    for (; self->reading < self->desc.count && !self->cancelled; self->reading++) {
        const mote_load_desc desc = {
            .name = name, .warn = post_warning, .progress = note_progress, .user = self};
        mote_error failure;
        mote_piece_sink_open(&self->pieces, self->context, post_piece, self);
        if (!self->desc.read(self->context, name, &desc, &self->pieces.sink, &failure)) {
            mote_error_blame(&failure, name);
            if (!post(self, NULL, &failure, NULL)) self->lost = failure;
        }
        mote_piece_sink_close(&self->pieces);
        name += strlen(name) + 1;
    }
}

mote_opening *mote_opening_start(mote_context *context, const mote_opening_desc *desc,
                                 mote_error *error) {
    mote_opening *self = MOTE_NEW(context, mote_opening, error);
    if (!self) return NULL;
    self->context = context;
    self->desc = *desc;
    pthread_mutex_init(&self->lock, NULL);
    for (size_t i = 0; i < desc->count; i++) {
        const char *name = desc->names[i];
        if (mote_buffer_append(context, &self->names, name, strlen(name) + 1, error)) continue;
        mote_opening_end(self, true);
        return NULL;
    }
    mote_job_start(context, &self->job, read_all, self);
    return self;
}

static news *take_all(mote_opening *self) {
    pthread_mutex_lock(&self->lock);
    news *all = self->queue;
    self->queue = NULL;
    pthread_mutex_unlock(&self->lock);
    return all;
}

static news *drop_first(mote_opening *self, news *list) {
    news *rest = list->next;
    mote_cloud_release(list->piece);
    mote_free(self->context, list);
    return rest;
}

static bool show(mote_opening *self, mote_viewer *viewer, const news *item, mote_error *error) {
    if (!self->state.has_shown) {
        mote_viewer_clear(viewer);
        self->state.has_shown = true;
        self->state.info = item->piece->info;
    }
    if (!self->part || self->part_file != item->file)
        self->part = mote_parts_add(&viewer->parts, error);
    self->part_file = item->file;
    return self->part && mote_parts_add_piece(&viewer->parts, self->part, viewer->painter.device,
                                              item->piece, error);
}

mote_opening_state mote_opening_deliver(mote_opening *opening, mote_viewer *viewer,
                                        void (*notify)(void *user, const mote_error *news),
                                        void *user) {
    opening->state.has_ended = !mote_job_is_busy(&opening->job);
    opening->state.progress = (float)opening->thousandths / 1000;
    for (news *item = take_all(opening); item; item = drop_first(opening, item)) {
        if (opening->cancelled) continue;
        opening->cancelled = item->piece && !show(opening, viewer, item, &item->message);
        if (!item->piece || opening->cancelled) notify(user, &item->message);
    }
    if (opening->state.has_ended && opening->lost.status != MOTE_OK) notify(user, &opening->lost);
    viewer->is_loading = !opening->state.has_ended;
    return opening->state;
}

bool mote_opening_end(mote_opening *opening, bool wait) {
    opening->cancelled = true;
    if (!wait && mote_job_is_busy(&opening->job)) return false;
    mote_job_wait(opening->context, &opening->job);
    for (news *item = take_all(opening); item;) {
        item = drop_first(opening, item);
    }
    pthread_mutex_destroy(&opening->lock);
    mote_buffer_free(opening->context, &opening->names);
    mote_free(opening->context, opening);
    return true;
}
