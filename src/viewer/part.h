/* One part of a scene, loading in the background: the valley, a file, or bytes that the host
 * pushes. Only the viewer's thread calls these, and only destroy can wait. */
#ifndef MOTE_VIEWER_PART_H
#define MOTE_VIEWER_PART_H

#include "base/jobs.h"
#include "viewer/errand.h"

#include <mote/cloud.h>

typedef enum mote_part_kind { MOTE_PART_VALLEY, MOTE_PART_FILE, MOTE_PART_STREAM } mote_part_kind;

enum { MOTE_PART_WARNINGS = 4 };

typedef struct mote_part {
    struct mote_part *next;
    mote_context *context;
    mote_part_kind kind;
    uint32_t id;
    char *name;
    uint64_t size;
    mote_buffer arriving; /* pushed since the job last started */
    bool ended, is_loaded;
    mote_error push_failure;
    atomic_bool cancelled;
    atomic_int progress; /* in thousandths */
    mote_errand errand;

    /* The job's, while it is busy. */
    mote_job job;
    mote_buffer feeding;
    bool feeding_last;
    mote_loader *loader;
    mote_cloud *cloud;
    mote_error failure;
    mote_error warnings[MOTE_PART_WARNINGS];
    int warning_count;
} mote_part;

mote_part *mote_part_create(mote_context *context, mote_part_kind kind, const char *name,
                            uint64_t size, mote_error *error);
void mote_part_cancel(mote_part *part);
void mote_part_destroy(mote_part *part);

void mote_part_push(mote_part *part, const void *bytes, size_t size);

/* Starts the next piece of work, if the last has ended. True once there is a cloud or a failure. */
bool mote_part_advance(mote_part *part);

#endif
