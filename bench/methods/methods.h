/* The benchmark of the four methods and of stereo, each as a ratio to ewa's mono frame; or of
 * the two sort modes. */
#ifndef MOTE_BENCH_METHODS_H
#define MOTE_BENCH_METHODS_H

#include <mote/render.h>

enum { BENCH_MAX_ROUNDS = 99 };

typedef struct bench_plan {
    mote_look look;
    int width, height, rounds;
    bool compares_modes;
} bench_plan;

/* Prints a table. A GL context must be current. */
bool bench_methods(mote_context *context, mote_cloud *cloud, const bench_plan *plan,
                   mote_error *error);

#endif
