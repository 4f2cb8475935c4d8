/* The 256 values that stand best for a great many, found by an exact k-means in one dimension. */
#ifndef MOTE_SPLAT_CODEBOOK_H
#define MOTE_SPLAT_CODEBOOK_H

#include <mote/context.h>

enum { MOTE_CODEBOOK_SIZE = 256, MOTE_HISTOGRAM_BINS = 1 << 14 };

/* The bins are 0.0002 wide at 0, and widen outwards, so no range need be known. {0} is empty. */
typedef struct mote_histogram {
    struct {
        double count, sum;
    } bins[MOTE_HISTOGRAM_BINS];
} mote_histogram;

/* The values are finite, and within a million or so, since they are summed. */
void mote_histogram_add(mote_histogram *histogram, const float *values, size_t count);

typedef struct mote_codebook {
    float values[MOTE_CODEBOOK_SIZE];  /* they never fall */
    float borders[MOTE_CODEBOOK_SIZE]; /* halfway from each value to the one before */
} mote_codebook;

bool mote_codebook_fit(mote_context *context, const mote_histogram *histogram,
                       mote_codebook *codebook, mote_error *error);

static inline uint8_t mote_codebook_nearest(const mote_codebook *codebook, float value) {
    unsigned index = 0;
    for (unsigned step = MOTE_CODEBOOK_SIZE / 2; step > 0; step /= 2) {
        index += step * (value > codebook->borders[index + step]);
    }
    return (uint8_t)index;
}

#endif
