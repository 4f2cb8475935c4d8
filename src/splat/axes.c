#include "splat/axes.h"

#include <string.h>

static const char names[][8] = {"unknown", "LDB", "RDB", "LUB", "RUB", "LDF", "RDF", "LUF", "RUF",
                                "LFD",     "RFD", "LFU", "RFU", "LBD", "RBD", "LBU", "RBU"};

static bool is_known(mote_axes axes) {
    return axes >= MOTE_AXES_LDB && axes <= MOTE_AXES_RBU;
}

const char *mote_axes_name(mote_axes axes) {
    return names[is_known(axes) ? axes : MOTE_AXES_UNKNOWN];
}

mote_axes mote_axes_from_name(const char *name) {
    enum { LOWER_CASE = 0x20 };
    if (strlen(name) != 3) return MOTE_AXES_UNKNOWN;
    for (int axes = MOTE_AXES_LDB; axes <= MOTE_AXES_RBU; axes++) {
        bool same = true;
        for (int i = 0; i < 3; i++) {
            same &= (name[i] | LOWER_CASE) == (names[axes][i] | LOWER_CASE);
        }
        if (same) return (mote_axes)axes;
    }
    return MOTE_AXES_UNKNOWN;
}

static mote_vec3 direction(char letter) {
    return (mote_vec3){(letter == 'R') - (letter == 'L'), (letter == 'U') - (letter == 'D'),
                       (letter == 'B') - (letter == 'F')};
}

mote_mat3 mote_axes_matrix(mote_axes from, mote_axes to) {
    mote_mat3 matrix = mote_mat3_identity();
    if (!is_known(from) || !is_known(to)) return matrix;
    for (int i = 0; i < 3; i++) {
        for (int j = 0; j < 3; j++) {
            matrix.at[i][j] = mote_vec3_dot(direction(names[to][i]), direction(names[from][j]));
        }
    }
    return matrix;
}

void mote_info_set_axes(mote_info *info, mote_axes axes, bool recorded) {
    info->axes = axes;
    info->axes_recorded = recorded;
    for (int i = 0; i < 3; i++) {
        info->up[i] = (float)direction(names[is_known(axes) ? axes : MOTE_AXES_RDF][i]).y;
    }
}
