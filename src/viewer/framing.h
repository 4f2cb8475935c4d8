/* The first view of a scene: what the user chose, and the rest from the scene itself. */
#ifndef MOTE_VIEWER_FRAMING_H
#define MOTE_VIEWER_FRAMING_H

#include "base/affine.h"

#include <mote/camera.h>
#include <mote/cloud.h>

typedef struct mote_look_choice {
    mote_look look; /* a fov of 0 is the default, 50 degrees */
    bool has_eye, has_target, has_up;
} mote_look_choice;

/* What framing knows of a scene. {0} is an empty one. */
typedef struct mote_subject {
    mote_sphere bulk;
    mote_vec3 up;
    mote_viewpoint viewpoint;
} mote_subject;

mote_subject mote_subject_of_cloud(const mote_cloud *cloud);

/* The first to be added says which way is up. Only one that stays alone keeps its viewpoint. */
void mote_subject_add(mote_subject *whole, const mote_subject *part, mote_affine placement);

/* The bulk's, or 1 for an empty scene. */
double mote_subject_radius(const mote_subject *subject);

/* Without an eye it looks from the front and a little above, from where the bulk fills the view.
 * aspect is width over height. */
mote_look mote_frame_subject(const mote_subject *subject, const mote_look_choice *choice,
                             double aspect);

/* Whether so many splats like the cloud's would cover a view of its bulk a thousand times over. */
bool mote_cloud_smothers_view(const mote_cloud *cloud, uint32_t count);

#endif
