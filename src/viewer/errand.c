#include "viewer/errand.h"

void mote_errand_init(mote_errand *errand, mote_context *context) {
    *errand = (mote_errand){.lock = PTHREAD_MUTEX_INITIALIZER,
                            .ended = PTHREAD_COND_INITIALIZER,
                            .answer = mote_builder_make(context)};
}

void mote_errand_release(mote_errand *errand) {
    mote_builder_free(&errand->answer);
    pthread_cond_destroy(&errand->ended);
    pthread_mutex_destroy(&errand->lock);
}

bool mote_errand_fetch(mote_errand *errand, const mote_request *request, mote_output *output,
                       mote_error *error) {
    pthread_mutex_lock(&errand->lock);
    errand->path = request->path;
    while (errand->path && !errand->cancelled) {
        pthread_cond_wait(&errand->ended, &errand->lock);
    }
    errand->path = NULL;
    const bool cancelled = errand->cancelled;
    pthread_mutex_unlock(&errand->lock);
    if (cancelled) return MOTE_FAIL(error, MOTE_CANCELLED, "cancelled");

    const mote_buffer *file = &errand->answer.buffer;
    const size_t start = (size_t)MOTE_MIN(request->offset, file->size), rest = file->size - start;
    const size_t size = request->size ? (size_t)MOTE_MIN(request->size, rest) : rest;
    const bool fetched = mote_builder_check(&errand->answer, error) &&
                         (size == 0 || output->write(output, file->bytes + start, size, error));
    mote_builder_free(&errand->answer);
    errand->answer = mote_builder_make(errand->answer.context);
    return fetched;
}

const char *mote_errand_path(mote_errand *errand) {
    pthread_mutex_lock(&errand->lock);
    const char *path = errand->cancelled ? NULL : errand->path;
    pthread_mutex_unlock(&errand->lock);
    return path;
}

void mote_errand_push(mote_errand *errand, const void *bytes, size_t size) {
    mote_put(&errand->answer, bytes, size);
}

void mote_errand_end(mote_errand *errand, const char *failure) {
    if (failure) mote_error_set(&errand->answer.failure, MOTE_IO, "%s", failure);
    pthread_mutex_lock(&errand->lock);
    errand->path = NULL;
    pthread_cond_signal(&errand->ended);
    pthread_mutex_unlock(&errand->lock);
}

void mote_errand_cancel(mote_errand *errand) {
    pthread_mutex_lock(&errand->lock);
    errand->cancelled = true;
    pthread_cond_signal(&errand->ended);
    pthread_mutex_unlock(&errand->lock);
}
