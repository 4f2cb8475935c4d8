/* Four unit quaternions at once, each without its largest component, which is made positive and
 * follows from the rest. Formats differ in the order of the components, so the caller gives it. */
#ifndef MOTE_SPLAT_SMALLEST_THREE_H
#define MOTE_SPLAT_SMALLEST_THREE_H

#include "base/simd.h"

#define MOTE_SQRT_HALF 0.70710678F /* the most that one of the three can be */

typedef struct mote_smallest_three {
    mote_ints omitted; /* from 0 to 3 */
    mote_floats kept[3];
} mote_smallest_three;

/* From quaternions of any length. Component `w` alone is set where all four are zero. */
static inline mote_smallest_three mote_smallest_three_make(const float *const columns[4], int w,
                                                           size_t row) {
    mote_smallest_three result = {.omitted = mote_ints_all(w)};
    mote_floats q[4], largest = {0}, squares = {0};
    for (int i = 0; i < 4; i++) {
        q[i] = mote_floats_load(columns[i] + row);
        const mote_ints larger = mote_floats_abs(q[i]) > mote_floats_abs(largest);
        largest = mote_floats_select(larger, q[i], largest);
        result.omitted = mote_ints_select(larger, mote_ints_all(i), result.omitted);
    }
    const mote_ints is_zero = largest == 0.0F;
    const mote_floats one = (mote_floats){0} + 1;
    for (int i = 0; i < 4; i++) {
        q[i] /= mote_floats_select(is_zero, one, largest); /* so that no square overflows */
        squares += q[i] * q[i];
    }
    const mote_floats length = mote_floats_sqrt(mote_floats_select(is_zero, one, squares));
    for (int i = 0; i < 3; i++) {
        result.kept[i] = mote_floats_select(result.omitted > i, q[i], q[i + 1]) / length;
    }
    return result;
}

static inline void mote_smallest_three_restore(mote_smallest_three from, float *const columns[4],
                                               size_t row) {
    const mote_floats *kept = from.kept;
    const mote_floats rest = 1 - (kept[0] * kept[0] + kept[1] * kept[1] + kept[2] * kept[2]);
    const mote_floats largest =
        mote_floats_sqrt(mote_floats_select(rest > 0.0F, rest, (mote_floats){0}));
    for (int i = 0; i < 4; i++) {
        const mote_floats other =
            mote_floats_select(from.omitted > i, kept[i < 3 ? i : 2], kept[i > 0 ? i - 1 : 0]);
        mote_floats_store(columns[i] + row, mote_floats_select(from.omitted == i, largest, other));
    }
}

#endif
