/* Noise on a grid, a tile at a time. A tile's rows share their columns' fades, and the rows between
 * two lattice lines share all their hashes, which leaves one blend per cell and octave, in a loop
 * of fixed length that compilers turn into SIMD. */
#include "base/error.h"
#include "base/jobs.h"
#include "demo/lattice.h"

enum { TILE_WIDTH = 32, TILE_HEIGHT = 64 };

typedef struct fill {
    mote_grid grid;
    uint32_t seed, period[2];
    int octaves;
    bool ridged;
    double *doubles; /* one of these is NULL */
    float *floats;
} fill;

typedef struct tile {
    uint32_t left, top, width, height;
    double sum[TILE_HEIGHT][TILE_WIDTH];
} tile;

static mote_lattice_gap locate(const fill *job, int axis, uint32_t cell, double frequency) {
    double at = job->grid.origin[axis] + cell * job->grid.step[axis];
    return mote_lattice_locate(at * frequency, job->period[axis]);
}

static void trace_line(double *line, const mote_lattice_gap *columns, uint32_t y, uint32_t seed) {
    double low = 0, high = 0;
    for (int i = 0; i < TILE_WIDTH; i++) {
        if (i == 0 || columns[i].low != columns[i - 1].low) {
            low = mote_lattice_value(columns[i].low, y, seed);
            high = mote_lattice_value(columns[i].high, y, seed);
        }
        line[i] = mote_lattice_blend(low, high, columns[i].fade);
    }
}

static void add_octave(const fill *job, tile *part, uint32_t seed, double frequency,
                       double weight) {
    mote_lattice_gap columns[TILE_WIDTH];
    for (uint32_t i = 0; i < TILE_WIDTH; i++) {
        columns[i] = locate(job, 0, part->left + i, frequency);
    }
    double low[TILE_WIDTH], high[TILE_WIDTH];
    uint32_t traced = 0;
    for (uint32_t j = 0; j < part->height; j++) {
        mote_lattice_gap y = locate(job, 1, part->top + j, frequency);
        if (j == 0 || y.low != traced) {
            trace_line(low, columns, y.low, seed);
            trace_line(high, columns, y.high, seed);
            traced = y.low;
        }
        double *sum = part->sum[j];
        if (job->ridged) {
            for (int i = 0; i < TILE_WIDTH; i++) {
                sum[i] += weight * mote_fold_to_crest(mote_lattice_blend(low[i], high[i], y.fade));
            }
        } else {
            for (int i = 0; i < TILE_WIDTH; i++) {
                sum[i] += weight * mote_lattice_blend(low[i], high[i], y.fade);
            }
        }
    }
}

static void store_tile(const fill *job, const tile *part, double total_weight) {
    for (uint32_t j = 0; j < part->height; j++) {
        size_t start = (size_t)(part->top + j) * job->grid.width + part->left;
        if (job->doubles) {
            for (size_t i = 0; i < part->width; i++) {
                job->doubles[start + i] = part->sum[j][i] / total_weight;
            }
        } else {
            for (size_t i = 0; i < part->width; i++) {
                job->floats[start + i] = (float)(part->sum[j][i] / total_weight);
            }
        }
    }
}

static void fill_tile(const fill *job, uint32_t left, uint32_t top) {
    tile part = {
        .left = left,
        .top = top,
        .width = MOTE_MIN(job->grid.width - left, TILE_WIDTH),
        .height = MOTE_MIN(job->grid.height - top, TILE_HEIGHT),
    };
    double total_weight = 0, weight = 1, frequency = 1;
    for (int octave = 0; octave < job->octaves; octave++) {
        add_octave(job, &part, job->seed + (uint32_t)octave, frequency, weight);
        total_weight += weight;
        weight *= MOTE_OCTAVE_GAIN;
        frequency *= job->ridged ? MOTE_RIDGED_LACUNARITY : MOTE_FBM_LACUNARITY;
    }
    store_tile(job, &part, total_weight);
}

static void fill_band(void *user, uint32_t band) {
    const fill *job = user;
    for (uint64_t left = 0; left < job->grid.width; left += TILE_WIDTH) {
        fill_tile(job, (uint32_t)left, band * TILE_HEIGHT);
    }
}

static bool fill_grid(mote_context *context, const mote_noise_desc *desc, fill job,
                      mote_error *error) {
    mote_noise_desc noise = desc ? *desc : (mote_noise_desc){0};
    if ((unsigned)noise.kind > MOTE_NOISE_RIDGED) {
        return MOTE_FAIL(error, MOTE_INVALID_ARGUMENT, "unknown kind of noise %d", (int)noise.kind);
    }
    uint64_t cells = (uint64_t)job.grid.width * job.grid.height;
    if (cells > SIZE_MAX / (job.doubles ? sizeof(double) : sizeof(float))) {
        return MOTE_FAIL(error, MOTE_LIMIT, "a grid of %u by %u is too large to address",
                         job.grid.width, job.grid.height);
    }
    if (cells == 0) return true;

    job.seed = noise.seed;
    job.ridged = noise.kind == MOTE_NOISE_RIDGED;
    job.octaves = job.ridged || noise.kind == MOTE_NOISE_FBM ? mote_octave_count(noise.octaves) : 1;
    if (noise.kind == MOTE_NOISE_PERIODIC) {
        job.period[0] = noise.period[0];
        job.period[1] = noise.period[1];
    }
    mote_parallel_for(context, (job.grid.height - 1) / TILE_HEIGHT + 1, fill_band, &job);
    return true;
}

bool mote_noise_fill(mote_context *context, const mote_noise_desc *desc, const mote_grid *grid,
                     double *values, mote_error *error) {
    return fill_grid(context, desc, (fill){.grid = *grid, .doubles = values}, error);
}

bool mote_noise_fill_float(mote_context *context, const mote_noise_desc *desc,
                           const mote_grid *grid, float *values, mote_error *error) {
    return fill_grid(context, desc, (fill){.grid = *grid, .floats = values}, error);
}
