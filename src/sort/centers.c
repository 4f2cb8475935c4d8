#include "base/bytes.h"
#include "base/memory.h"
#include "sort/sort.h"
#include "splat/ext.h"

#include <math.h>

bool mote_centers_create(mote_centers *centers, mote_context *context, uint32_t count,
                         mote_error *error) {
    float *planes = mote_alloc(context, count, 3 * sizeof *planes, error);
    if (!planes) return false;
    *centers = (mote_centers){{planes, planes + count, planes + 2 * (size_t)count}, count};
    return true;
}

void mote_centers_destroy(mote_centers *centers, mote_context *context) {
    mote_free(context, centers->axis[0]);
    *centers = (mote_centers){0};
}

void mote_centers_gather(mote_centers *centers, uint32_t first, const mote_cloud *cloud) {
    for (uint32_t i = 0; i < cloud->info.count; i++) {
        const mote_texel a = cloud->arrays.splats.a[i];
        for (int axis = 0; axis < 3; axis++) {
            centers->axis[axis][first + i] =
                mote_ext_is_visible(a) ? mote_bits_float(a.word[axis]) : NAN;
        }
    }
}
