/* The viewer's side of a stream: it says where the camera is and how many splats it can afford, and
 * takes the cuts that come back. The host carries the bytes, in order, both ways. */
#ifndef MOTE_VIEWER_DETAIL_H
#define MOTE_VIEWER_DETAIL_H

#include "viewer/parts.h"

enum { MOTE_DESKTOP_BUDGET = 3000000 }; /* web/viewer/budget.ts has those of other devices */

/* Without a fixed budget a desktop builds no tree below this, where its pool would hold as much. */
enum { MOTE_DESKTOP_MOST_FLAT = 10000000 };

typedef struct mote_detail {
    /* The host's to set. Unless it is fixed, a moving camera gets what the frame rate allows. */
    uint32_t budget;
    bool is_fixed;

    double moving_share; /* of the budget; 0 until it has been measured */
    double view[16], moved_at;
    bool has_moved; /* in the last frame */

    mote_buffer aim; /* the last that was made */
    uint32_t answered;
    bool is_due;   /* the host has yet to take it */
    bool is_final; /* the last cut */
    bool has_cut;  /* that is not yet in the parts' pieces */
} mote_detail;

typedef struct mote_detail_state {
    bool is_refined; /* the parts hold the best cut that there will be for this camera */
    bool is_resting; /* it will ask for more once the camera has been still for a moment */
} mote_detail_state;

/* Once a frame. */
bool mote_detail_update(mote_detail *detail, const mote_parts *parts, const mote_camera *camera,
                        double now, mote_detail_state *state, mote_error *error);

/* After an update. Empty unless there is a new aim for the stream. */
mote_span mote_detail_take_aim(mote_detail *detail);

/* The first page of a source makes `part` a streamed one. */
bool mote_detail_take_page(mote_detail *detail, mote_parts *parts, mote_part *part,
                           mote_device *device, const mote_page_label *label, mote_cloud *cloud,
                           mote_error *error);
void mote_detail_take_cut(mote_detail *detail, const mote_parts *parts, mote_span cut);

#endif
