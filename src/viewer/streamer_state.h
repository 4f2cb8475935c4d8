/* What a streamer's owner (streamer.c) and its threads (streamer_threads.c) share. */
#ifndef MOTE_VIEWER_STREAMER_STATE_H
#define MOTE_VIEWER_STREAMER_STATE_H

#include "base/clock.h"
#include "stream/stream.h"
#include "viewer/streamer.h"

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

static inline void lock(mote_streamer *self) {
    pthread_mutex_lock(&self->lock);
}

static inline void unlock_and_tell(mote_streamer *self) {
    pthread_cond_broadcast(&self->changed);
    pthread_mutex_unlock(&self->lock);
}

static inline void wait_for_change(mote_streamer *self, double seconds) {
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

static inline source *find_source(const mote_streamer *self, uint32_t id) {
    source *found = self->sources;
    while (found && found->id != id) {
        found = found->next;
    }
    return found;
}

/* Through which the stream fetches, and hands over its pages and cuts. */
mote_stream_host mote_streamer_as_host(mote_streamer *self);

/* These need the lock, or the threads to have ended. The last always needs it. */
bool mote_streamer_start_threads(mote_streamer *self, mote_error *error);
void mote_streamer_free_task(mote_streamer *self, task **link);
void mote_streamer_free_source(mote_streamer *self, source **link);

#endif
