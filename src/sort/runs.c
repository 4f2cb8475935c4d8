#include "sort/runs.h"

#include "base/memory.h"

static void keys_by_index(const mote_key_run *run, uint32_t first, uint32_t end, uint32_t *keys) {
    enum { TILE = 512 };
    float axes[3][TILE];
    uint16_t sizes[TILE];
    const mote_points tile = {{axes[0], axes[1], axes[2]}, sizes}, *all = run->points;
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

static void keys_of_run(const mote_key_run *run, uint32_t first, uint32_t end, uint32_t *keys) {
    const uint32_t known = MOTE_MAX(first, MOTE_MIN(end, run->available));
    if (run->points && run->indices) {
        keys_by_index(run, first, known, keys);
    } else if (run->points) {
        mote_best_key_kernel()(&run->recipe, run->points, first, known, keys + first);
    }
    for (uint32_t i = known; i < end; i++) {
        keys[i] = mote_invalid_key(run->recipe.bits);
    }
}

void mote_keys_of_runs(const mote_key_run *runs, uint32_t first, uint32_t end, uint32_t *keys) {
    for (uint32_t start = 0; start < end; start += runs++->count) {
        if (start + runs->count <= first) continue;
        keys_of_run(runs, MOTE_MAX(first, start) - start, MOTE_MIN(end - start, runs->count),
                    keys + start);
    }
}
