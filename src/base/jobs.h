/* The context's worker threads: jobs that run in the background, and loops split across threads. */
#ifndef MOTE_BASE_JOBS_H
#define MOTE_BASE_JOBS_H

#include <mote/context.h>

#include <stdatomic.h>

enum { MOTE_MAX_THREADS = 64 };

/* Lives in the caller's memory, and must stay there until it is no longer busy. {0} is idle. */
typedef struct mote_job {
    void (*run)(void *user);
    void *user;
    atomic_bool busy;
    struct mote_job *next;
} mote_job;

/* Queues an idle job. Where no thread can be started, it runs before this returns. */
void mote_job_start(mote_context *context, mote_job *job, void (*run)(void *user), void *user);

/* Once this is false, all that the job wrote can be read. */
bool mote_job_is_busy(const mote_job *job);

/* A worker that waits for a queued job runs it, since there may be no other to do so. */
void mote_job_wait(mote_context *context, mote_job *job);

/* Takes a job out of the queue, unless a worker has it already. */
void mote_job_withdraw(mote_context *context, mote_job *job);

/* Calls run for each index below count, in no fixed order, and returns when all are done. The
 * calling thread takes part, so a job may use this even when every worker is taken. */
void mote_parallel_for(mote_context *context, uint32_t count,
                       void (*run)(void *user, uint32_t index), void *user);

/* Lowers the most workers that the context may start. */
void mote_workers_limit(mote_context *context, int most);

/* Otherwise each starts with the first job that needs it. */
void mote_workers_start(mote_context *context);
int mote_workers_started(mote_context *context);

struct mote_pool *mote_pool_create(mote_context *context, mote_error *error);
void mote_pool_destroy(mote_context *context, struct mote_pool *pool);

#endif
