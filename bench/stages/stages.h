/* The stage benchmark. Each part prints its samples as lines, which runner/stages.mjs reads. */
#ifndef MOTE_BENCH_STAGES_H
#define MOTE_BENCH_STAGES_H

#include "base/clock.h"

#include <mote/render.h>

#include <stdio.h>

/* The first camera warms up, and each of the others gives one sample. */
typedef struct bench_path {
    const mote_camera *cameras;
    int count;
} bench_path;

bool bench_noise(mote_context *context, mote_error *error);
mote_cloud *bench_load(mote_context *context, const char *file, mote_error *error);
bool bench_sort(mote_context *context, mote_cloud *cloud, bench_path path, mote_error *error);
bool bench_render(mote_context *context, mote_cloud *cloud, bench_path path, mote_error *error);

/* The only part that differs by platform: makes a GL context current for the rest of the run. */
bool bench_open_gl(mote_error *error);

static inline void bench_print_time(const char *name, double seconds) {
    printf("ms %s %.4f\n", name, seconds * 1e3);
}

static inline void bench_print_count(const char *name, size_t count) {
    printf("count %s %zu\n", name, count);
}

#endif
