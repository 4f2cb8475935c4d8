#include "viewer/streamer.h"

#include "base/clock.h"
#include "stream/stream.h"

#include <pthread.h>

enum { FETCHERS = 4 };

typedef struct source {
    struct source *next;
    uint32_t id;
    mote_origin *origin;
    char name[256]; /* for messages */
    enum { NEW, OPENING, OPEN, ENDED, FORGOTTEN, REMOVED } state;
    int errands;
    mote_first_page first;
    mote_error failure;
} source;

typedef struct task {
    struct task *next;
    uint32_t ticket;
    source *source;
    enum { WAITING, RUNNING, DONE } state;
    mote_errand errand;
    char path[];
} task;

/* A page, a cut or a message. */
typedef struct news {
    struct news *next;
    mote_page_label label;
    mote_cloud *cloud;
    mote_error message;
    size_t size;
    uint8_t cut[];
} news;

struct mote_streamer {
    mote_context *context;
    mote_viewer *viewer;
    void (*wake)(void *streamer);
    mote_stream *stream; /* the chooser's alone */

    atomic_bool has_lost_cut;

    pthread_mutex_t lock; /* over the rest */
    pthread_cond_t changed;
    pthread_t threads[1 + FETCHERS];
    int thread_count;
    bool is_closing, has_work;
    uint32_t last_id;
    source *sources;
    task *tasks;
    news *queue;
    mote_buffer aim;
};

static void lock(mote_streamer *self) {
    pthread_mutex_lock(&self->lock);
}

static void unlock_and_tell(mote_streamer *self) {
    pthread_cond_broadcast(&self->changed);
    pthread_mutex_unlock(&self->lock);
}

static void wait_for_change(mote_streamer *self, double seconds) {
    struct timespec until;
    clock_gettime(CLOCK_REALTIME, &until);
    const long nanoseconds = until.tv_nsec + (long)(1e9 * fmin(fmax(seconds, 0), 1));
    until.tv_sec += nanoseconds / 1000000000;
    until.tv_nsec = nanoseconds % 1000000000;
    if (isinf(seconds)) {
        pthread_cond_wait(&self->changed, &self->lock);
    } else {
        pthread_cond_timedwait(&self->changed, &self->lock, &until);
    }
}

static source *find_source(const mote_streamer *self, uint32_t id) {
    source *found = self->sources;
    while (found && found->id != id) {
        found = found->next;
    }
    return found;
}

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

static void free_task(mote_streamer *self, task **link) {
    task *gone = *link;
    *link = gone->next;
    gone->source->errands--;
    mote_builder_free(&gone->errand.bytes);
    mote_free(self->context, gone);
}

static void free_source(mote_streamer *self, source **link) {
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
        free_task(self, link);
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
            free_source(self, link);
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

/* ---- The owner's side ---- */

mote_streamer *mote_streamer_create(mote_context *context, mote_viewer *viewer,
                                    void (*wake)(void *streamer), mote_error *error) {
    mote_streamer *self = MOTE_NEW(context, mote_streamer, error);
    if (!self) return NULL;
    *self = (mote_streamer){.context = context, .viewer = viewer, .wake = wake};
    pthread_mutex_init(&self->lock, NULL);
    pthread_cond_init(&self->changed, NULL);
    const mote_stream_host host = {start_fetch, cancel_fetch, take_page, take_cut, tell, self};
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
        free_task(streamer, &streamer->tasks);
    }
    lock(streamer);
    while (streamer->sources) {
        free_source(streamer, &streamer->sources);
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

static bool start_threads(mote_streamer *self, mote_error *error) {
    while (self->thread_count <= FETCHERS &&
           pthread_create(&self->threads[self->thread_count], NULL,
                          self->thread_count ? run_fetcher : run_chooser, self) == 0) {
        self->thread_count++;
    }
    return self->thread_count > 1 ||
           MOTE_FAIL(error, MOTE_LIMIT, "no thread can be started to stream it");
}

bool mote_streamer_open(mote_streamer *streamer, mote_origin *origin, const char *name,
                        const atomic_bool *is_cancelled, mote_first_page *first,
                        mote_error *error) {
    static const double POLL_SECONDS = 0.05;
    lock(streamer);
    source *own =
        start_threads(streamer, error) ? MOTE_NEW(streamer->context, source, error) : NULL;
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
