/* Times passes on the GPU without waiting: a result arrives some frames later. */
#ifndef MOTE_GPU_TIMER_H
#define MOTE_GPU_TIMER_H

#include "gpu/gl.h"

/* {0} is a new one. While a result is awaited, further passes go untimed. */
typedef struct mote_gpu_timer {
    GLuint query;
    bool running, awaited;
    double milliseconds;
} mote_gpu_timer;

/* The others may be called only if this is true. They ignore a NULL timer. */
bool mote_gpu_has_timers(void);

void mote_gpu_timer_start(mote_gpu_timer *timer);
void mote_gpu_timer_stop(mote_gpu_timer *timer);

/* The latest result, or 0. */
double mote_gpu_timer_read(mote_gpu_timer *timer);
void mote_gpu_timer_destroy(mote_gpu_timer *timer);

#endif
