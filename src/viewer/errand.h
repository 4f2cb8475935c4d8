/* How a decoder on a worker gets a file that only the host can fetch: it names the file and waits,
 * and the host's thread, which never waits, sends the bytes. */
#ifndef MOTE_VIEWER_ERRAND_H
#define MOTE_VIEWER_ERRAND_H

#include "base/builder.h"

#include <pthread.h>

typedef struct mote_errand {
    pthread_mutex_t lock;
    pthread_cond_t ended;
    const char *path; /* while the worker waits */
    bool cancelled;
    mote_builder answer;
} mote_errand;

void mote_errand_init(mote_errand *errand, mote_context *context);
void mote_errand_release(mote_errand *errand);

/* The worker's side. */
bool mote_errand_fetch(mote_errand *errand, const mote_request *request, mote_output *output,
                       mote_error *error);

/* The host's side. Push and end only while there is a path. `failure` is NULL for success. */
const char *mote_errand_path(mote_errand *errand);
void mote_errand_push(mote_errand *errand, const void *bytes, size_t size);
void mote_errand_end(mote_errand *errand, const char *failure);

/* Fails this fetch and every later one. */
void mote_errand_cancel(mote_errand *errand);

#endif
