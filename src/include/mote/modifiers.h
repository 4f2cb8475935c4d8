/* Ready-made modifiers. They are ordinary shaders: see shader.h for how to use them.
 *
 *     mote_shader *crop = mote_modifier_create(device, "crop-sphere", &error);
 *     mote_shader_set(crop, "radius", &(double){2.5}, 1, &error);
 *     mote_renderer_set_modifiers(renderer, &crop, 1, &error);
 *
 * Each is listed with its inputs, and their starting values in brackets. All start in world space
 * but "color-by-depth", which starts in the view's. To turn a box, give it a frame's space. None
 * moves a splat, so changing an input needs no new sort.
 *
 * The crops keep the splats whose centres are inside, or with `invert` [0] the others. Opacity
 * fades over `softness` [0], a distance that lies on the side that is kept.
 *
 *     "crop-box"         center [0, 0, 0], halfSize [1, 1, 1], softness, invert
 *     "crop-sphere"      center [0, 0, 0], radius [1], softness, invert
 *     "crop-plane"       point [0, 0, 0], normal [0, 1, 0], softness, invert
 *                        The normal points to the inside, and may have any length but zero.
 *
 *     "tint"             color [1, 1, 1], opacity [1]
 *                        These multiply the splat's own, SH included. `opacity` is from 0 to 1.
 *
 * The next two paint a ramp between two colours. `amount` [1] is its share of the result.
 *
 *     "color-by-depth"   near [0], far [10], nearColor [1, 1, 1], farColor [0, 0, 0], amount
 *     "color-by-height"  up [0, 1, 0], low [-1], high [1], lowColor [0.1, 0.2, 0.8],
 *                        highColor [1, 0.9, 0.3], amount
 *
 *     "reveal"           progress [1], center [0, 0, 0], radius [1], edge [0.1], glow [0.3, 0.6, 1]
 *                        Splats grow in behind a front that spreads from the centre. Progress 0
 *                        shows none, 0.5 is at about the radius, and 1 shows all, however far. Each
 *                        takes about `edge` of the progress to grow, and glows meanwhile. */
#ifndef MOTE_MODIFIERS_H
#define MOTE_MODIFIERS_H

#include <mote/shader.h>

MOTE_BEGIN_C

mote_shader *mote_modifier_create(mote_device *device, const char *name, mote_error *error);

MOTE_END_C

#endif
