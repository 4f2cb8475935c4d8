/* Square grids over the island, which hold whatever is too slow to work out for each splat. */
#ifndef MOTE_DEMO_MAP_H
#define MOTE_DEMO_MAP_H

#include "demo/terrain.h"

#define MOTE_MAP_REACH 1.02 /* from the middle to each side */

typedef enum mote_layer {
    MOTE_LAYER_HEIGHT, /* these four are the fields of mote_site */
    MOTE_LAYER_SHORE,
    MOTE_LAYER_FOREST,
    MOTE_LAYER_FARMLAND,
    MOTE_LAYER_SKYLINE,      /* the height of the water, ground, roofs and treetops */
    MOTE_LAYER_SHADOW,       /* the height below which the sun is hidden */
    MOTE_LAYER_SURROUNDINGS, /* the skyline, blurred: what lies below it sees less of the sky */
    MOTE_LAYER_LAMPLIGHT,
    MOTE_LAYERS,
} mote_layer;

typedef struct mote_map {
    int side;
    double step; /* between cells */
    float *cells;
} mote_map;

/* A place on the map: a cell, and the way from it to the next on each axis. */
typedef struct mote_pin {
    const float *cell;
    int side;
    double x, y;
} mote_pin;

/* Fills the layers of mote_site and a bare skyline. The caller frees map->cells. */
bool mote_map_survey(mote_context *context, mote_map *map, const mote_terrain *terrain, int side,
                     mote_error *error);

/* Raises the skyline to a cone, whose sides drop by `fall` at the radius. */
void mote_map_add_cone(mote_map *map, vec3 tip, double radius, double fall);
void mote_map_add_lamplight(mote_map *map, vec3 lamp, double radius, double strength);

/* Works out the shadow and the surroundings from the finished skyline. The sun must be nearer to -x
 * than to any other level axis. */
void mote_map_cast_shadows(mote_map *map, vec3 sun);

/* The upward normal of the ground. */
vec3 mote_map_normal(const mote_map *map, vec3 at);

static inline mote_pin mote_map_pin(const mote_map *map, vec3 at) {
    double x = clamp((at.x + MOTE_MAP_REACH) / map->step, 0, map->side - 1.001);
    double y = clamp((at.y + MOTE_MAP_REACH) / map->step, 0, map->side - 1.001);
    return (mote_pin){map->cells + (int)y * map->side + (int)x, map->side, x - (int)x, y - (int)y};
}

static inline double mote_pin_read(mote_pin pin, mote_layer layer) {
    const float *near = pin.cell + (int)layer * pin.side * pin.side, *far = near + pin.side;
    return mix(mix(near[0], near[1], pin.x), mix(far[0], far[1], pin.x), pin.y);
}

static inline double mote_map_read(const mote_map *map, mote_layer layer, vec3 at) {
    return mote_pin_read(mote_map_pin(map, at), layer);
}

/* The point of the ground or the river bed that is above or below this one. */
static inline vec3 mote_map_ground(const mote_map *map, vec3 at) {
    return vec(at.x, at.y, mote_map_read(map, MOTE_LAYER_HEIGHT, at));
}

#endif
