#ifndef MOTE_SPLAT_AXES_H
#define MOTE_SPLAT_AXES_H

#include "base/matrix.h"

#include <mote/cloud.h>

/* Takes points from one system to the other; the identity if either is unknown. */
mote_mat3 mote_axes_matrix(mote_axes from, mote_axes to);

/* Sets the axes, and `up` to match. */
void mote_info_set_axes(mote_info *info, mote_axes axes, bool recorded);

#endif
