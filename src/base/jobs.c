#include "base/jobs.h"

#include "base/context.h"
#include "base/memory.h"

#include <pthread.h>

/* One more worker than shares a task, so that a long load leaves a sort its full team. */
enum { SPARE_WORKERS = 1, WORKER_STACK_BYTES = 1 << 20 };

typedef struct mote_pool {
    pthread_mutex_t lock;
    pthread_cond_t work_arrived, job_ended;
    mote_job *queue;
    int queued, idle, started, limit;
    bool closing;
    pthread_t workers[MOTE_MAX_THREADS + SPARE_WORKERS];
} mote_pool;

mote_pool *mote_pool_create(mote_context *context, mote_error *error) {
    mote_pool *pool = MOTE_NEW(context, mote_pool, error);
    if (!pool) return NULL;
    pthread_mutex_init(&pool->lock, NULL);
    pthread_cond_init(&pool->work_arrived, NULL);
    pthread_cond_init(&pool->job_ended, NULL);
    pool->limit = context->threads + SPARE_WORKERS;
    return pool;
}

void mote_pool_destroy(mote_context *context, mote_pool *pool) {
    pthread_mutex_lock(&pool->lock);
    pool->closing = true;
    pthread_cond_broadcast(&pool->work_arrived);
    pthread_mutex_unlock(&pool->lock);
    for (int i = 0; i < pool->started; i++) {
        pthread_join(pool->workers[i], NULL);
    }
    pthread_cond_destroy(&pool->job_ended);
    pthread_cond_destroy(&pool->work_arrived);
    pthread_mutex_destroy(&pool->lock);
    mote_free(context, pool);
}

void mote_workers_limit(mote_context *context, int most) {
    mote_pool *pool = context->pool;
    pthread_mutex_lock(&pool->lock);
    pool->limit = MOTE_MIN(pool->limit, most);
    pthread_mutex_unlock(&pool->lock);
}

int mote_workers_started(mote_context *context) {
    mote_pool *pool = context->pool;
    pthread_mutex_lock(&pool->lock);
    const int started = pool->started;
    pthread_mutex_unlock(&pool->lock);
    return started;
}

/* The link that points at job, or at the queue's end. Needs the lock. */
static mote_job **find_link(mote_pool *pool, const mote_job *job) {
    mote_job **link = &pool->queue;
    while (*link && *link != job) {
        link = &(*link)->next;
    }
    return link;
}

/* Says whether the job was in the queue. This and the next two need the lock. */
static bool dequeue(mote_pool *pool, const mote_job *job) {
    mote_job **link = find_link(pool, job);
    if (!*link) return false;
    *link = job->next;
    pool->queued--;
    return true;
}

static void end(mote_pool *pool, mote_job *job) {
    atomic_store(&job->busy, false);
    pthread_cond_broadcast(&pool->job_ended);
}

static void run_dequeued(mote_pool *pool, mote_job *job) {
    pthread_mutex_unlock(&pool->lock);
    job->run(job->user);
    pthread_mutex_lock(&pool->lock);
    end(pool, job);
}

static void *work(void *user) {
    mote_pool *pool = user;
    pthread_mutex_lock(&pool->lock);
    while (pool->queue || !pool->closing) {
        mote_job *job = pool->queue;
        if (!job) {
            pthread_cond_wait(&pool->work_arrived, &pool->lock);
            continue;
        }
        dequeue(pool, job);
        pool->idle--;
        run_dequeued(pool, job);
        pool->idle++;
    }
    pthread_mutex_unlock(&pool->lock);
    return NULL;
}

/* Needs the lock. */
static void start_worker(mote_pool *pool) {
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, WORKER_STACK_BYTES);
    if (pthread_create(&pool->workers[pool->started], &attributes, work, pool) == 0) {
        pool->started++;
        pool->idle++;
    }
    pthread_attr_destroy(&attributes);
}

void mote_job_start(mote_context *context, mote_job *job, void (*run)(void *user), void *user) {
    mote_pool *pool = context->pool;
    job->run = run;
    job->user = user;
    job->next = NULL;
    pthread_mutex_lock(&pool->lock);
    if (pool->idle <= pool->queued && pool->started < pool->limit) start_worker(pool);
    const bool has_workers = pool->started > 0;
    if (has_workers) {
        atomic_store(&job->busy, true);
        *find_link(pool, NULL) = job;
        pool->queued++;
        pthread_cond_signal(&pool->work_arrived);
    }
    pthread_mutex_unlock(&pool->lock);
    if (!has_workers) run(user);
}

void mote_workers_start(mote_context *context) {
    mote_pool *pool = context->pool;
    pthread_mutex_lock(&pool->lock);
    for (int i = pool->started; i < MOTE_MIN(context->threads, pool->limit); i++) {
        start_worker(pool);
    }
    pthread_mutex_unlock(&pool->lock);
}

bool mote_job_is_busy(const mote_job *job) {
    return atomic_load(&job->busy);
}

/* Needs the lock. */
static bool is_worker(const mote_pool *pool) {
    bool found = false;
    for (int i = 0; i < pool->started; i++) {
        found |= pthread_equal(pool->workers[i], pthread_self()) != 0;
    }
    return found;
}

void mote_job_wait(mote_context *context, mote_job *job) {
    mote_pool *pool = context->pool;
    pthread_mutex_lock(&pool->lock);
    if (is_worker(pool) && dequeue(pool, job)) run_dequeued(pool, job);
    while (mote_job_is_busy(job)) {
        pthread_cond_wait(&pool->job_ended, &pool->lock);
    }
    pthread_mutex_unlock(&pool->lock);
}

void mote_job_withdraw(mote_context *context, mote_job *job) {
    mote_pool *pool = context->pool;
    pthread_mutex_lock(&pool->lock);
    if (dequeue(pool, job)) end(pool, job);
    pthread_mutex_unlock(&pool->lock);
}

typedef struct shared_loop {
    void (*run)(void *user, uint32_t index);
    void *user;
    uint32_t count;
    atomic_uint_least64_t next;
} shared_loop;

static void take_turns(void *user) {
    shared_loop *loop = user;
    for (;;) {
        const uint64_t index = atomic_fetch_add(&loop->next, 1);
        if (index >= loop->count) return;
        loop->run(loop->user, (uint32_t)index);
    }
}

void mote_parallel_for(mote_context *context, uint32_t count,
                       void (*run)(void *user, uint32_t index), void *user) {
    shared_loop loop = {.run = run, .user = user, .count = count};
    mote_job helpers[MOTE_MAX_THREADS];
    const uint32_t team = MOTE_MIN(count, (uint32_t)context->threads);
    for (uint32_t i = 1; i < team; i++) {
        atomic_init(&helpers[i].busy, false);
        mote_job_start(context, &helpers[i], take_turns, &loop);
    }
    take_turns(&loop);
    for (uint32_t i = 1; i < team; i++) {
        mote_job_withdraw(context, &helpers[i]);
        mote_job_wait(context, &helpers[i]);
    }
}
