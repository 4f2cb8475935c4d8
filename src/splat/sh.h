/* Real spherical harmonics in the basis of 3DGS, without the constant term. */
#ifndef MOTE_SPLAT_SH_H
#define MOTE_SPLAT_SH_H

#include "base/matrix.h"
#include "splat/batch.h"

enum { MOTE_SH_WIDEST_BAND = 2 * MOTE_MAX_SH_DEGREE + 1 };

/* `direction` is a unit vector from the eye to the splat. */
void mote_sh_basis(mote_vec3 direction, double basis[MOTE_MAX_SH_COEFFICIENTS]);

/* New coefficient k is the sum over i of weight[k][i] times the old coefficient i of its band. */
typedef struct mote_sh_turn {
    float weight[MOTE_MAX_SH_COEFFICIENTS][MOTE_SH_WIDEST_BAND];
} mote_sh_turn;

/* For a rotation or a mirror M: afterwards, the colour seen along M d is what it was along d. */
mote_sh_turn mote_sh_turn_make(mote_mat3 orthogonal);

void mote_sh_turn_batch(const mote_sh_turn *turn, mote_batch *batch);

/* The scalar twin, for the values of one splat. */
void mote_sh_turn_values(const mote_sh_turn *turn, int degree, float *values);

#endif
