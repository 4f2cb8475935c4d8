/* Moves of a camera around its target. Drags are in heights of the view, with y down. */
#ifndef MOTE_VIEWER_ORBIT_H
#define MOTE_VIEWER_ORBIT_H

#include <mote/render.h>

/* The scene follows the pointer, and the camera stops just short of the poles. */
void mote_look_orbit(mote_look *look, double dx, double dy);

/* What lies at the target's distance stays under the pointer. */
void mote_look_pan(mote_look *look, double dx, double dy);

/* Multiplies the distance to the target, within limits that follow the scene's size. */
void mote_look_zoom(mote_look *look, double factor, double scene_radius);

#endif
