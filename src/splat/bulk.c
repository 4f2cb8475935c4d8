#include "splat/bulk.h"

#include "base/memory.h"
#include "base/vector.h"
#include "splat/cloud.h"

#include <stdlib.h>

enum { SAMPLES = 2048 };

/* The share of the splats, at each end of each axis, that may be outliers. */
static const double OUTLIER_SHARE = 0.03;

static int compare_floats(const void *a, const void *b) {
    const float left = *(const float *)a, right = *(const float *)b;
    return (left > right) - (left < right);
}

/* Sorts the values, and gives the one that has the outliers' share below it or above it. */
static double inner_extreme(float *values, uint32_t count, bool upper) {
    qsort(values, count, sizeof *values, compare_floats);
    const uint32_t outliers = count < 10 ? 0 : (uint32_t)ceil(OUTLIER_SHARE * count);
    return values[upper ? count - 1 - outliers : outliers];
}

/* Steps by the golden ratio, which cannot fall in step with a regular order in the file. */
static uint32_t pick_sample(const mote_cloud *cloud, uint32_t picks[SAMPLES]) {
    const uint32_t count = cloud->info.count;
    uint32_t picked = 0;
    for (uint32_t i = 0; i < MOTE_MIN(count, SAMPLES); i++) {
        const uint32_t fraction = i * 0x9E3779B9U;
        const uint32_t index = count <= SAMPLES ? i : (uint32_t)((uint64_t)fraction * count >> 32);
        const mote_node *nodes = cloud->arrays.nodes;
        if (nodes && nodes[index].child_count > 0) continue;
        if (mote_splat_get(&cloud->arrays.splats, index).opacity > 0) picks[picked++] = index;
    }
    return picked;
}

mote_sphere mote_measure_bulk(const mote_cloud *cloud) {
    uint32_t picks[SAMPLES];
    float values[SAMPLES];
    const uint32_t count = pick_sample(cloud, picks);
    mote_sphere bulk = {.radius = 1};
    if (count == 0) return bulk;

    for (int axis = 0; axis < 3; axis++) {
        for (uint32_t i = 0; i < count; i++) {
            values[i] = mote_splat_get(&cloud->arrays.splats, picks[i]).center[axis];
        }
        bulk.center[axis] =
            (inner_extreme(values, count, false) + inner_extreme(values, count, true)) / 2;
    }
    for (uint32_t i = 0; i < count; i++) {
        const mote_splat splat = mote_splat_get(&cloud->arrays.splats, picks[i]);
        const mote_vec3 center = {splat.center[0], splat.center[1], splat.center[2]};
        const double distance =
            mote_vec3_length(mote_vec3_sub(center, mote_vec3_load(bulk.center)));
        const double reach = 2 * fmaxf(splat.scale[0], fmaxf(splat.scale[1], splat.scale[2]));
        values[i] = (float)fmin(distance + reach, 1e30);
    }
    const double radius = inner_extreme(values, count, true);
    if (radius > 0) bulk.radius = radius;
    return bulk;
}
