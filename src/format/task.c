/* Loads and writes as jobs. Each change of state is one compare-and-swap, so that an abort and the
 * end of the work cannot both win. */
#include "base/error.h"
#include "base/jobs.h"
#include "base/memory.h"
#include "format/save.h"
#include "splat/cloud.h"

#include <mote/task.h>

struct mote_task {
    mote_context *context;
    mote_job job;
    bool (*work)(mote_task *task);
    atomic_int state;
    _Atomic float progress;
    mote_error failure;

    char *path, *name, *format;
    const void *bytes;
    size_t size;
    mote_load_desc load;
    mote_write_desc write;
    mote_output *output;
    mote_cloud *cloud; /* that was loaded, or is to be written */
};

static bool move(mote_task *task, mote_task_state from, mote_task_state to) {
    int expected = (int)from;
    return atomic_compare_exchange_strong(&task->state, &expected, (int)to);
}

/* Says whether to go on. */
static bool report(mote_task *task, float fraction) {
    static const float short_of_done = 0.999F;
    if (fraction > task->progress) task->progress = MOTE_MIN(fraction, short_of_done);
    return task->state == MOTE_TASK_RUNNING;
}

static bool pass_progress(void *user, float fraction) {
    mote_task *task = user;
    return report(task, fraction) &&
           (!task->load.progress || task->load.progress(task->load.user, fraction));
}

static void pass_warning(void *user, const char *message) {
    const mote_load_desc *desc = &((mote_task *)user)->load;
    desc->warn(desc->user, message);
}

static bool pass_fetch(void *user, const mote_request *request, mote_output *output,
                       mote_error *error) {
    mote_task *task = user;
    if (!report(task, 0)) return MOTE_FAIL(error, MOTE_CANCELLED, "cancelled");
    return task->load.fetch(task->load.user, request, output, error);
}

static bool load(mote_task *task) {
    mote_load_desc desc = task->load;
    desc.progress = pass_progress;
    if (desc.warn) desc.warn = pass_warning;
    if (desc.fetch) desc.fetch = pass_fetch;
    desc.user = task;
    task->cloud =
        task->path
            ? mote_cloud_load_file(task->context, task->path, &desc, &task->failure)
            : mote_cloud_load_memory(task->context, task->bytes, task->size, &desc, &task->failure);
    return task->cloud;
}

static bool report_written(void *user, float fraction) {
    return report(user, fraction);
}

static bool save(mote_task *task) {
    return mote_cloud_write_watched(task->cloud, &task->write, task->output,
                                    (mote_watcher){report_written, task}, &task->failure);
}

static void run(void *user) {
    mote_task *task = user;
    if (!move(task, MOTE_TASK_QUEUED, MOTE_TASK_RUNNING)) return;
    const bool done = task->work(task);
    if (move(task, MOTE_TASK_RUNNING, done ? MOTE_TASK_DONE : MOTE_TASK_FAILED)) return;
    mote_cloud_release(task->cloud);
    task->cloud = NULL;
}

static mote_task *create(mote_context *context, const char *path, const char *name,
                         const char *format, mote_error *error) {
    mote_task *task = MOTE_NEW(context, mote_task, error);
    if (!task) return NULL;
    task->context = context;
    if (mote_copy_optional_text(context, &task->path, path, error) &&
        mote_copy_optional_text(context, &task->name, name, error) &&
        mote_copy_optional_text(context, &task->format, format, error)) {
        return task;
    }
    mote_task_destroy(task);
    return NULL;
}

mote_task *mote_task_load_file(mote_context *context, const char *path, const mote_load_desc *desc,
                               mote_error *error) {
    mote_task *task = create(context, path, desc ? desc->name : NULL, NULL, error);
    if (!task) return NULL;
    task->work = load;
    if (desc) task->load = *desc;
    task->load.name = task->name;
    return task;
}

mote_task *mote_task_load_memory(mote_context *context, const void *bytes, size_t size,
                                 const mote_load_desc *desc, mote_error *error) {
    mote_task *task = mote_task_load_file(context, NULL, desc, error);
    if (!task) return NULL;
    task->bytes = bytes;
    task->size = size;
    return task;
}

mote_task *mote_task_write(mote_cloud *cloud, const mote_write_desc *desc, mote_output *output,
                           mote_error *error) {
    const mote_write_desc given = desc ? *desc : (mote_write_desc){0};
    mote_task *task = create(cloud->context, NULL, given.name, given.format, error);
    if (!task) return NULL;
    task->work = save;
    task->write = given;
    task->write.name = task->name;
    task->write.format = task->format;
    task->output = output;
    task->cloud = mote_cloud_retain(cloud);
    return task;
}

void mote_task_start(mote_task *task) {
    if (move(task, MOTE_TASK_NEW, MOTE_TASK_QUEUED)) {
        mote_job_start(task->context, &task->job, run, task);
    }
}

mote_task_state mote_task_poll(const mote_task *task) {
    return (mote_task_state)atomic_load(&task->state);
}

float mote_task_progress(const mote_task *task) {
    return task->state == MOTE_TASK_DONE ? 1 : task->progress;
}

void mote_task_abort(mote_task *task) {
    move(task, MOTE_TASK_NEW, MOTE_TASK_ABORTED);
    if (move(task, MOTE_TASK_QUEUED, MOTE_TASK_ABORTED)) {
        mote_job_withdraw(task->context, &task->job);
    }
    move(task, MOTE_TASK_RUNNING, MOTE_TASK_ABORTED);
}

bool mote_task_wait(mote_task *task, mote_error *error) {
    mote_task_start(task);
    mote_job_wait(task->context, &task->job);
    if (task->state == MOTE_TASK_ABORTED) return MOTE_FAIL(error, MOTE_CANCELLED, "aborted");
    if (task->state == MOTE_TASK_FAILED && error) *error = task->failure;
    return task->state == MOTE_TASK_DONE;
}

mote_cloud *mote_task_take_cloud(mote_task *task, mote_error *error) {
    if (!mote_task_wait(task, error)) return NULL;
    mote_cloud *cloud = task->work == load ? task->cloud : NULL;
    if (cloud) task->cloud = NULL;
    if (!cloud) mote_error_set(error, MOTE_INVALID_ARGUMENT, "the task has no cloud to give");
    return cloud;
}

void mote_task_destroy(mote_task *task) {
    if (!task) return;
    mote_task_abort(task);
    mote_task_wait(task, NULL);
    mote_cloud_release(task->cloud);
    mote_free(task->context, task->path);
    mote_free(task->context, task->name);
    mote_free(task->context, task->format);
    mote_free(task->context, task);
}
