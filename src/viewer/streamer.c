#include "viewer/streamer_state.h"

mote_streamer *mote_streamer_create(mote_context *context, mote_viewer *viewer,
                                    void (*wake)(void *streamer), mote_error *error) {
    mote_streamer *self = MOTE_NEW(context, mote_streamer, error);
    if (!self) return NULL;
    *self = (mote_streamer){.context = context, .viewer = viewer, .wake = wake};
    pthread_mutex_init(&self->lock, NULL);
    pthread_cond_init(&self->changed, NULL);
    const mote_stream_host host = mote_streamer_as_host(self);
    if (!(self->stream = mote_stream_create(context, &host, error))) {
        mote_streamer_destroy(self);
        return NULL;
    }
    viewer->parts.on_forget = mote_streamer_forget;
    return viewer->parts.user = self;
}

static news *take_news(mote_streamer *self) {
    lock(self);
    news *first = self->queue;
    if (first) self->queue = first->next;
    pthread_mutex_unlock(&self->lock);
    return first;
}

void mote_streamer_destroy(mote_streamer *streamer) {
    if (!streamer) return;
    lock(streamer);
    streamer->is_closing = true;
    unlock_and_tell(streamer);
    if (streamer->thread_count > 0) pthread_join(streamer->threads[0], NULL);
    mote_stream_destroy(streamer->stream); /* which cancels the fetches */
    for (int i = 1; i < streamer->thread_count; i++) {
        pthread_join(streamer->threads[i], NULL);
    }
    while (streamer->tasks) {
        mote_streamer_free_task(streamer, &streamer->tasks);
    }
    lock(streamer);
    while (streamer->sources) {
        mote_streamer_free_source(streamer, &streamer->sources);
    }
    pthread_mutex_unlock(&streamer->lock);
    for (news *item; (item = take_news(streamer)); mote_free(streamer->context, item)) {
        mote_cloud_release(item->cloud);
    }
    mote_buffer_free(streamer->context, &streamer->aim);
    pthread_cond_destroy(&streamer->changed);
    pthread_mutex_destroy(&streamer->lock);
    mote_free(streamer->context, streamer);
}

bool mote_streamer_open(mote_streamer *streamer, mote_origin *origin, const char *name,
                        const atomic_bool *is_cancelled, mote_first_page *first,
                        mote_error *error) {
    static const double POLL_SECONDS = 0.05;
    lock(streamer);
    source *own = mote_streamer_start_threads(streamer, error)
                      ? MOTE_NEW(streamer->context, source, error)
                      : NULL;
    if (!own) {
        pthread_mutex_unlock(&streamer->lock);
        mote_origin_destroy(origin);
        return false;
    }
    *own = (source){.id = ++streamer->last_id, .origin = origin};
    const size_t length = strlen(name);
    memcpy(own->name, name + length - MOTE_MIN(length, sizeof own->name - 1),
           MOTE_MIN(length, sizeof own->name - 1));
    source **link = &streamer->sources;
    while (*link) {
        link = &(*link)->next;
    }
    *link = own;
    streamer->has_work = true;
    pthread_cond_broadcast(&streamer->changed);
    while (own->state < OPEN && !*is_cancelled) {
        wait_for_change(streamer, POLL_SECONDS);
    }
    *first = own->first;
    if (own->state < OPEN) mote_error_set(&own->failure, MOTE_CANCELLED, "cancelled");
    const bool opened = own->failure.status == MOTE_OK;
    if (!opened) *error = own->failure;
    if (!first->cloud) own->state = FORGOTTEN;
    streamer->has_work = true;
    unlock_and_tell(streamer);
    return opened;
}

void mote_streamer_forget(void *streamer, uint32_t id) {
    mote_streamer *self = streamer;
    lock(self);
    source *own = find_source(self, id);
    if (own && own->state == OPEN) own->state = FORGOTTEN;
    self->has_work = true;
    unlock_and_tell(self);
}

void mote_streamer_deliver(mote_streamer *streamer,
                           void (*notify)(void *user, const mote_error *news), void *user) {
    mote_viewer *viewer = streamer->viewer;
    for (news *item; (item = take_news(streamer)); mote_free(streamer->context, item)) {
        mote_part *part =
            item->cloud ? mote_parts_of_source(&viewer->parts, item->label.source) : NULL;
        if (item->size > 0) {
            mote_detail_take_cut(&viewer->detail, &viewer->parts,
                                 (mote_span){item->cut, item->size});
        } else if (!item->cloud || (part && !mote_viewer_take_page(viewer, part, &item->label,
                                                                   item->cloud, &item->message))) {
            if (part) mote_parts_empty(&viewer->parts, part); /* it would have a hole */
            notify(user, &item->message);
        }
        mote_cloud_release(item->cloud);
    }
    if (!atomic_exchange(&streamer->has_lost_cut, false)) return;
    for (mote_part *part = viewer->parts.first; part; part = part->next) {
        if (part->source) mote_parts_empty(&viewer->parts, part);
    }
    notify(user, &(mote_error){MOTE_OUT_OF_MEMORY, "out of memory while streaming"});
}

void mote_streamer_aim(mote_streamer *streamer) {
    mote_viewer *viewer = streamer->viewer;
    const mote_span aim = mote_detail_take_aim(&viewer->detail);
    if (aim.size == 0) return;
    lock(streamer);
    streamer->aim.size = 0;
    viewer->detail.is_due =
        !mote_buffer_append(streamer->context, &streamer->aim, aim.bytes, aim.size, NULL);
    streamer->has_work = true;
    unlock_and_tell(streamer);
}
