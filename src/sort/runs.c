#include "sort/runs.h"

#include "base/bytes.h"
#include "base/memory.h"

static void keys_by_index(const mote_key_run *run, uint32_t first, uint32_t end, uint32_t *keys) {
    enum { TILE = 512 };
    float axes[3][TILE];
    uint16_t sizes[TILE];
    const mote_points tile = {{axes[0], axes[1], axes[2]}, sizes, NULL}, *all = run->points;
    for (; first < end; first += TILE) {
        const uint32_t count = MOTE_MIN(end - first, TILE);
        for (uint32_t i = 0; i < count; i++) {
            const uint32_t index = run->indices[first + i];
            axes[0][i] = all->axis[0][index];
            axes[1][i] = all->axis[1][index];
            axes[2][i] = all->axis[2][index];
            sizes[i] = all->size[index];
        }
        mote_best_key_kernel()(&run->recipe, &tile, 0, count, keys + first);
    }
}

static void drop_keys(const mote_key_run *run, uint32_t first, uint32_t end, uint32_t *keys) {
    const uint32_t invalid = mote_invalid_key(run->recipe.bits);
    for (uint32_t i = first; i < end; i++) {
        keys[i] = invalid;
    }
}

/* Over a box, of a function that is linear in the head's space; with room for the floats' rounding.
 */
static double least_over(const mote_key_recipe *recipe, const mote_box *box, const float row[4]) {
    double least = row[3], magnitude = 0;
    for (int column = 0; column < 4; column++) {
        double factor = 0;
        for (int i = 0; i < 3; i++) {
            factor += (double)row[i] * recipe->to_head[i][column];
        }
        const double term = column == 3
                                ? factor
                                : factor * ((double)(factor > 0 ? box->least : box->most)[column] -
                                            recipe->origin[column]);
        least += term;
        magnitude += fabs(term);
    }
    return least - 1e-5 * magnitude;
}

/* Whether the guard would drop every point in it. */
static bool is_beyond_guard(const mote_key_recipe *recipe, const mote_box *box) {
    const mote_guard *guard = &recipe->guard;
    const double radius = guard->reach * mote_bits_float((uint32_t)box->size << 16) + guard->slack;
    if (least_over(recipe, box, (float[]){0, 0, 1, -recipe->depth_offset}) >= radius) return true;
    if (least_over(recipe, box, (float[]){0, 0, -1, recipe->depth_offset}) <= radius) return false;
    for (int side = 0; side < 4; side++) {
        const float *across = guard->rows[side / 2];
        float outward[4];
        for (int i = 0; i < 4; i++) {
            outward[i] = (side % 2 ? across[i] : -across[i]) - guard->rows[2][i];
        }
        if (least_over(recipe, box, outward) > radius * fabsf(across[side / 2])) return true;
    }
    return false;
}

static void keys_by_box(const mote_key_run *run, uint32_t first, uint32_t end, uint32_t *keys) {
    for (uint32_t next; first < end; first = next) {
        const uint32_t box = first / MOTE_BOX_POINTS;
        next = MOTE_MIN((box + 1) * MOTE_BOX_POINTS, end);
        if (box < run->available / MOTE_BOX_POINTS &&
            is_beyond_guard(&run->recipe, &run->points->boxes[box])) {
            drop_keys(run, first, next, keys);
        } else {
            mote_best_key_kernel()(&run->recipe, run->points, first, next, keys + first);
        }
    }
}

static void keys_of_run(const mote_key_run *run, uint32_t first, uint32_t end, uint32_t *keys) {
    const uint32_t known = MOTE_MAX(first, MOTE_MIN(end, run->available));
    if (run->points && run->indices) {
        keys_by_index(run, first, known, keys);
    } else if (run->points && run->points->boxes && run->recipe.guard.reach > 0) {
        keys_by_box(run, first, known, keys);
    } else if (run->points) {
        mote_best_key_kernel()(&run->recipe, run->points, first, known, keys + first);
    }
    drop_keys(run, known, end, keys);
}

void mote_keys_of_runs(const mote_key_run *runs, uint32_t first, uint32_t end, uint32_t *keys) {
    for (uint32_t start = 0; start < end; start += runs++->count) {
        if (start + runs->count <= first) continue;
        keys_of_run(runs, MOTE_MAX(first, start) - start, MOTE_MIN(end - start, runs->count),
                    keys + start);
    }
}
