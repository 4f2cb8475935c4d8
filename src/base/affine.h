/* Affine maps, in doubles: p becomes linear p + offset. */
#ifndef MOTE_BASE_AFFINE_H
#define MOTE_BASE_AFFINE_H

#include "base/matrix.h"

#include <stdbool.h>

typedef struct mote_affine {
    mote_mat3 linear;
    mote_vec3 offset;
} mote_affine;

static inline mote_affine mote_affine_identity(void) {
    return (mote_affine){.linear = mote_mat3_identity()};
}

/* Whether a column-major 4×4 matrix is finite, and ends in the row 0, 0, 0, 1. */
bool mote_is_affine(const double matrix[16]);
mote_affine mote_affine_load(const double matrix[16]);
void mote_affine_store(double matrix[16], mote_affine map);

mote_affine mote_affine_compose(mote_affine second, mote_affine first);
mote_vec3 mote_affine_apply(mote_affine map, mote_vec3 point);

/* All zeros if the map is singular. */
mote_affine mote_affine_invert(mote_affine map);

#endif
