/* The first view of a scene: what the user chose, and the rest from the scene itself. */
#ifndef MOTE_VIEWER_FRAMING_H
#define MOTE_VIEWER_FRAMING_H

#include <mote/render.h>

typedef struct mote_look_choice {
    mote_look look; /* a fov of 0 is the default, 50 degrees */
    bool has_eye, has_target, has_up;
} mote_look_choice;

/* A sphere around the bulk of each cloud. */
mote_sphere mote_bulk_of_clouds(mote_cloud *const *clouds, size_t count);

/* Whether a view of the whole would be covered a thousand times over by splats of typical size. */
bool mote_clouds_smother_view(mote_cloud *const *clouds, size_t count);

/* Without an eye it looks from the front and a little above, from where the bulk fills the view.
 * aspect is width over height. */
mote_look mote_frame_clouds(mote_cloud *const *clouds, size_t count, const mote_look_choice *choice,
                            double aspect);

/* The valley's own viewpoint, unless the user chose where to stand. */
mote_look_choice mote_choose_for_valley(const mote_look_choice *choice);

#endif
