/* One thread runs the stream, and the others fetch for it. */
#include "viewer/streamer_state.h"

/* ---- The stream's host ---- */

static bool post(mote_streamer *self, const news *item, const uint8_t *cut, mote_error *error) {
    news *copy = mote_alloc(self->context, sizeof *item + item->size, 1, error),
         **link = &self->queue;
    if (!copy) return false;
    *copy = *item;
    if (cut) memcpy(copy->cut, cut, item->size);
    if (copy->cloud) mote_cloud_retain(copy->cloud);
    while (*link) {
        link = &(*link)->next;
    }
    *link = copy;
    if (self->wake) self->wake(self);
    return true;
}

static bool start_fetch(void *user, uint32_t ticket, uint32_t id, const mote_request *request) {
    mote_streamer *self = user;
    const size_t path_size = strlen(request->path) + 1;
    task *own = mote_alloc_zeroed(self->context, sizeof *own + path_size, 1, NULL),
         **link = &self->tasks;
    if (!own) return false;
    own->ticket = ticket;
    own->errand.request =
        (mote_request){memcpy(own->path, request->path, path_size), request->offset, request->size};
    own->errand.bytes = mote_builder_make(self->context);
    lock(self);
    own->source = find_source(self, id);
    own->source->errands++;
    while (*link) {
        link = &(*link)->next;
    }
    *link = own;
    unlock_and_tell(self);
    return true;
}

static void cancel_fetch(void *user, uint32_t ticket) {
    mote_streamer *self = user;
    lock(self);
    for (task *each = self->tasks; each; each = each->next) {
        if (each->ticket == ticket) each->errand.is_cancelled = true;
    }
    unlock_and_tell(self);
}

static bool take_page(void *user, const mote_page_label *label, mote_cloud *cloud,
                      mote_error *error) {
    mote_streamer *self = user;
    lock(self);
    source *own = find_source(self, label->source);
    const bool taken =
        own->state != OPEN || post(self, &(news){.label = *label, .cloud = cloud}, NULL, error);
    if (own->state == OPENING) {
        own->first = (mote_first_page){*label, mote_cloud_retain(cloud)};
        own->state = OPEN;
    }
    unlock_and_tell(self);
    return taken;
}

static void take_cut(void *user, const uint8_t *bytes, size_t size) {
    mote_streamer *self = user;
    lock(self);
    if (!post(self, &(news){.size = size}, bytes, NULL)) self->has_lost_cut = true;
    unlock_and_tell(self);
}

static void tell(void *user, uint32_t id, mote_stream_news kind, const mote_error *message) {
    mote_streamer *self = user;
    lock(self);
    source *own = find_source(self, id);
    if (kind == MOTE_LOST_CHUNK || kind == MOTE_LATE_CHUNK) {
        news item = {.message = *message};
        mote_error_blame(&item.message, own->name);
        if (kind == MOTE_LATE_CHUNK) item.message.status = MOTE_OK;
        post(self, &item, NULL, NULL);
    } else if (own->state == OPENING) {
        own->failure = *message;
        own->state = ENDED;
    }
    unlock_and_tell(self);
}

mote_stream_host mote_streamer_as_host(mote_streamer *self) {
    return (mote_stream_host){start_fetch, cancel_fetch, take_page, take_cut, tell, self};
}

/* ---- The threads ---- */

static void *run_fetcher(void *user) {
    mote_streamer *self = user;
    lock(self);
    while (!self->is_closing) {
        task *next = self->tasks;
        while (next && next->state != WAITING) {
            next = next->next;
        }
        if (!next) {
            wait_for_change(self, INFINITY);
            continue;
        }
        next->state = RUNNING;
        pthread_mutex_unlock(&self->lock);
        if (!next->errand.is_cancelled)
            next->source->origin->fetch(next->source->origin, &next->errand);
        lock(self);
        next->state = DONE;
        self->has_work = true;
        pthread_cond_broadcast(&self->changed);
    }
    pthread_mutex_unlock(&self->lock);
    return NULL;
}

void mote_streamer_free_task(mote_streamer *self, task **link) {
    task *gone = *link;
    *link = gone->next;
    gone->source->errands--;
    mote_builder_free(&gone->errand.bytes);
    mote_free(self->context, gone);
}

void mote_streamer_free_source(mote_streamer *self, source **link) {
    source *gone = *link;
    *link = gone->next;
    pthread_mutex_unlock(&self->lock); /* a download may take a moment to stop */
    mote_origin_destroy(gone->origin);
    lock(self);
    mote_free(self->context, gone);
}

static void pass_answers(mote_streamer *self) {
    for (task **link = &self->tasks; *link;) {
        const mote_errand *errand = &(*link)->errand;
        const mote_builder *got = &errand->bytes;
        if ((*link)->state != DONE) {
            link = &(*link)->next;
            continue;
        }
        if (mote_builder_check(got, NULL)) {
            mote_stream_deliver(self->stream, (*link)->ticket, got->buffer.bytes, got->buffer.size);
        } else {
            mote_stream_refuse(self->stream, (*link)->ticket, got->failure.message,
                               errand->may_pass);
        }
        mote_streamer_free_task(self, link);
    }
}

/* Only this thread unlinks a source, and new ones go last. */
static void pass_sources(mote_streamer *self) {
    for (source **link = &self->sources; *link;) {
        source *own = *link;
        if (own->state == NEW) {
            own->state = mote_stream_add(self->stream, own->id, own->origin->name, &own->failure)
                             ? OPENING
                             : ENDED;
        } else if (own->state == FORGOTTEN) {
            own->state = REMOVED;
            pthread_mutex_unlock(&self->lock);
            mote_stream_remove(self->stream, own->id);
            lock(self);
        }
        if (own->state == REMOVED && own->errands == 0) {
            mote_streamer_free_source(self, link);
        } else {
            link = &own->next;
        }
    }
}

static void *run_chooser(void *user) {
    mote_streamer *self = user;
    lock(self);
    for (double wake = INFINITY; !self->is_closing;) {
        if (!self->has_work && mote_clock() < wake) {
            wait_for_change(self, wake - mote_clock());
            continue;
        }
        self->has_work = false;
        pass_answers(self);
        pass_sources(self);
        if (self->aim.size > 0) mote_stream_aim(self->stream, self->aim.bytes, self->aim.size);
        self->aim.size = 0;
        unlock_and_tell(self);
        wake = mote_stream_step(self->stream, mote_clock());
        lock(self);
    }
    pthread_mutex_unlock(&self->lock);
    return NULL;
}

bool mote_streamer_start_threads(mote_streamer *self, mote_error *error) {
    while (self->thread_count <= FETCHERS &&
           pthread_create(&self->threads[self->thread_count], NULL,
                          self->thread_count ? run_fetcher : run_chooser, self) == 0) {
        self->thread_count++;
    }
    return self->thread_count > 1 ||
           MOTE_FAIL(error, MOTE_LIMIT, "no thread can be started to stream it");
}
