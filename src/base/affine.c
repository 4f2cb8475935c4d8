#include "base/affine.h"

bool mote_is_affine(const double matrix[16]) {
    bool sound = true;
    for (int i = 0; i < 16; i++) {
        sound &= i % 4 < 3 ? fabs(matrix[i]) < 1e30 : fabs(matrix[i] - (i == 15)) < 1e-5;
    }
    return sound;
}

mote_affine mote_affine_load(const double matrix[16]) {
    mote_affine map = {.offset = mote_vec3_load(matrix + 12)};
    for (int i = 0; i < 9; i++) {
        map.linear.at[i % 3][i / 3] = matrix[i / 3 * 4 + i % 3];
    }
    return map;
}

void mote_affine_store(double matrix[16], mote_affine map) {
    for (int i = 0; i < 12; i++) {
        matrix[i] = i % 4 < 3 ? map.linear.at[i % 4][i / 4] : 0;
    }
    mote_vec3_store(matrix + 12, map.offset);
    matrix[15] = 1;
}

mote_vec3 mote_affine_apply(mote_affine map, mote_vec3 point) {
    return mote_vec3_add(mote_mat3_apply(map.linear, point), map.offset);
}

mote_affine mote_affine_compose(mote_affine second, mote_affine first) {
    return (mote_affine){mote_mat3_multiply(second.linear, first.linear),
                         mote_affine_apply(second, first.offset)};
}

mote_affine mote_affine_invert(mote_affine map) {
    const double determinant = mote_mat3_determinant(map.linear);
    if (!(fabs(determinant) > 1e-90)) return (mote_affine){0};
    mote_mat3 cofactors;
    for (int i = 0; i < 3; i++) {
        mote_vec3_store(cofactors.at[i],
                        mote_vec3_cross(mote_vec3_load(map.linear.at[(i + 1) % 3]),
                                        mote_vec3_load(map.linear.at[(i + 2) % 3])));
    }
    const mote_mat3 inverse = mote_mat3_scale(mote_mat3_transpose(cofactors), 1 / determinant);
    return (mote_affine){inverse, mote_vec3_scale(mote_mat3_apply(inverse, map.offset), -1)};
}
