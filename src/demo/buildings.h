/* What people have built, out of flat panels and lights. `along` is a level unit vector. */
#ifndef MOTE_DEMO_BUILDINGS_H
#define MOTE_DEMO_BUILDINGS_H

#include "demo/scene.h"

void mote_build_house(mote_scene *scene, vec3 foot, vec3 along, mote_random *random);
void mote_build_church(mote_scene *scene, vec3 foot, vec3 along, mote_random *random);
void mote_build_bridge(mote_scene *scene, vec3 middle, vec3 along, double half_span);
void mote_build_boat(mote_scene *scene, vec3 middle, vec3 along);
void mote_build_lamp(mote_scene *scene, vec3 foot);

#endif
