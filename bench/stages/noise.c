#include "stages.h"

#include "base/memory.h"

#include <mote/noise.h>

enum { SIDE = 2048, OCTAVES = 6, ROUNDS = 5 };

bool bench_noise(mote_context *context, mote_error *error) {
    const mote_noise_desc fbm = {.kind = MOTE_NOISE_FBM, .seed = 1, .octaves = OCTAVES};
    const mote_grid grid = {.width = SIDE, .height = SIDE, .step = {1.0 / 64, 1.0 / 64}};
    void *values = mote_alloc(context, (uint64_t)SIDE * SIDE, sizeof(double), error);
    bool ok = values != NULL;
    for (int round = 0; ok && round < ROUNDS; round++) {
        const double start = mote_clock();
        ok = mote_noise_fill(context, &fbm, &grid, values, error);
        const double middle = mote_clock();
        ok = ok && mote_noise_fill_float(context, &fbm, &grid, values, error);
        bench_print_time("float", mote_clock() - middle);
        bench_print_time("double", middle - start);
    }
    mote_free(context, values);
    return ok;
}
