/* Loading and writing in the background, on a context's workers.
 *
 *     mote_task *task = mote_task_load_file(context, "room.spz", NULL, &error);
 *     mote_task_start(task);
 *     while (mote_task_poll(task) < MOTE_TASK_DONE) draw a frame, with mote_task_progress(task);
 *     mote_cloud *cloud = mote_task_take_cloud(task, &error);
 *     mote_task_destroy(task);
 *
 * The result has the same bits as from cloud.h and write.h. Tasks run in the order of their starts.
 * A desc and its strings are copied, and its callbacks run on the worker. Any thread may poll, ask
 * for the progress or abort; make the other calls on one thread at a time. */
#ifndef MOTE_TASK_H
#define MOTE_TASK_H

#include <mote/write.h>

MOTE_BEGIN_C

typedef struct mote_task mote_task;

/* The state only moves down this list, and the last three are final. */
typedef enum mote_task_state {
    MOTE_TASK_NEW,
    MOTE_TASK_QUEUED,
    MOTE_TASK_RUNNING,
    MOTE_TASK_DONE,
    MOTE_TASK_FAILED,
    MOTE_TASK_ABORTED,
} mote_task_state;

mote_task *mote_task_load_file(mote_context *context, const char *path, const mote_load_desc *desc,
                               mote_error *error);

/* The bytes must last until the task has been waited for or destroyed. */
mote_task *mote_task_load_memory(mote_context *context, const void *bytes, size_t size,
                                 const mote_load_desc *desc, mote_error *error);

/* So must the output. The task has a reference of its own to the cloud, and leaves it as it is
 * whether or not the write succeeds. */
mote_task *mote_task_write(mote_cloud *cloud, const mote_write_desc *desc, mote_output *output,
                           mote_error *error);

/* Queues a new task, and ignores any other. */
void mote_task_start(mote_task *task);

mote_task_state mote_task_poll(const mote_task *task);

/* From 0 to 1. It never falls, and is 1 only once the task is done. */
float mote_task_progress(const mote_task *task);

/* Unless the task has ended, its state is MOTE_TASK_ABORTED at once. Work in hand stops at its next
 * step, and a late result is dropped. */
void mote_task_abort(mote_task *task);

/* Starts a new task, and blocks until no worker has it. Fails as the task did, and after an abort
 * with MOTE_CANCELLED. */
bool mote_task_wait(mote_task *task, mote_error *error);

/* Waits, and hands over the cloud of a load, once. */
mote_cloud *mote_task_take_cloud(mote_task *task, mote_error *error);

/* Aborts it, waits, and frees it with any cloud that was not taken. Ignores NULL. */
void mote_task_destroy(mote_task *task);

MOTE_END_C

#endif
