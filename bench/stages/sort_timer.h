/* The renderer's sort on its own, with a clock on each half. */
#ifndef MOTE_BENCH_SORT_TIMER_H
#define MOTE_BENCH_SORT_TIMER_H

#include "sort/sort.h"

#include <mote/render.h>

/* By depth as the peers sort, and otherwise the defaults, but with every upload done at once. */
mote_renderer *bench_matched_renderer(mote_device *device, mote_context *workers,
                                      mote_error *error);

typedef struct bench_sort_timer {
    mote_points points;
    mote_sorter sorter;
} bench_sort_timer;

typedef struct bench_sort_times {
    double keys, sort; /* in seconds */
} bench_sort_times;

/* Start from all zeros, and destroy it even after a failure. */
bool bench_sort_timer_create(bench_sort_timer *timer, mote_context *context,
                             const mote_cloud *cloud, mote_error *error);
void bench_sort_timer_destroy(bench_sort_timer *timer, mote_context *context);

bench_sort_times bench_sort_timer_run(bench_sort_timer *timer, const mote_camera *camera);

#endif
