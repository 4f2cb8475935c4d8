/* The valley's plan: a list of shapes, which share out the splats by area. A shape can paint any
 * one of its splats without the others, so the work may be split in any way. */
#ifndef MOTE_DEMO_SCENE_H
#define MOTE_DEMO_SCENE_H

#include "base/memory.h"
#include "demo/dab.h"
#include "demo/map.h"

/* The standard deviation, over the distance between neighbours, at which dabs leave no gaps. */
#define MOTE_OVERLAP 0.66

typedef struct mote_scene mote_scene;
typedef struct mote_shape mote_shape;

/* Which of a shape's dabs to paint, and random numbers of its own. C does not fix the order of
 * operands, so never draw two in one expression. */
typedef struct mote_stroke {
    uint32_t index, count;
    mote_random random;
} mote_stroke;

/* A part of a ring: angles in turns, and 0..1 from the ring's inner or upper side. */
typedef struct mote_patch {
    double turns, turns_wide, from, to;
} mote_patch;

typedef struct mote_tree {
    vec3 foot, color;
    double height, radius;
    uint32_t seed;
} mote_tree;

/* A flat four-sided face, seen from where `across` runs to the right. Taper 1 makes a triangle. */
typedef struct mote_panel {
    vec3 foot, across, up; /* the middle of the lower side, that side, and the way to the upper */
    vec3 color;
    double taper;
    bool glows;
} mote_panel;

/* A soft, round thing: one dab of a set colour, or the bounds of a billow or of some glints. */
typedef struct mote_puff {
    vec3 center, color;
    double width, height, opacity;
} mote_puff;

struct mote_shape {
    mote_dab (*paint)(const mote_scene *scene, const mote_shape *shape, mote_stroke *stroke);
    double area;    /* weighted by the detail that it deserves */
    bool essential; /* has one splat before the rest are shared out */
    uint32_t first, count;
    union {
        mote_patch patch;
        mote_tree tree;
        mote_panel panel;
        mote_puff puff;
    };
};

struct mote_scene {
    mote_context *context;
    mote_error *error;
    bool failed; /* a shape could not be added, and *error says why */
    uint32_t splats;
    vec3 eye;
    mote_terrain terrain;
    mote_map map;
    mote_buffer shapes;
};

/* Must be followed by mote_scene_free, whether or not it succeeds. */
bool mote_scene_plan(mote_context *context, mote_scene *scene, uint32_t seed, uint32_t splats,
                     vec3 eye, mote_error *error);
void mote_scene_free(mote_scene *scene);

/* Appends the splats from `first` on, until the batch is full or the scene ends. */
void mote_scene_paint(const mote_scene *scene, uint32_t first, mote_batch *batch);

/* The steps of the plan, each in the file of its name. */
void mote_add_ground(mote_scene *scene);
void mote_add_underside(mote_scene *scene);
void mote_add_water(mote_scene *scene);
void mote_add_villages(mote_scene *scene);
void mote_add_trees(mote_scene *scene);
void mote_add_clouds(mote_scene *scene);

/* What those steps work with. */
void mote_scene_add(mote_scene *scene, mote_shape shape);
void mote_scene_add_puff(mote_scene *scene, mote_puff puff);

static inline uint32_t mote_scene_seed(const mote_scene *scene, mote_theme theme) {
    return mote_theme_seed(&scene->terrain, theme);
}

static inline double random_between(mote_random *random, double low, double high) {
    return mix(low, high, mote_random_unit(random));
}

/* A point of the cube from -1 to 1. */
static inline vec3 random_offset(mote_random *random) {
    uint32_t bits = mote_random_next(random);
    return subtract(scale(vec(bits & 1023, bits >> 10 & 1023, bits >> 22), 2. / 1023),
                    vec(1, 1, 1));
}

/* A stroke's cell, when any number of them tile the unit square in rows. */
typedef struct mote_spot {
    double u, v, width, height;
} mote_spot;

/* The cells come out nearly square once the square is stretched to `aspect`, width over height. */
mote_spot mote_stroke_spot(const mote_stroke *stroke, double aspect);

/* The linear colour of the ground at a point on it, as lit; the lake needs it for reflections. */
vec3 mote_ground_radiance(const mote_scene *scene, vec3 at, vec3 normal);

/* Colours a dab that lies on the water. */
void mote_water_color(const mote_scene *scene, mote_dab *dab);

#endif
